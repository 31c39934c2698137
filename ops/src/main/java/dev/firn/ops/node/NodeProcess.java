package dev.firn.ops.node;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A {@code firn server} on a free loopback port. It stops when this process does. */
public final class NodeProcess implements Closeable {
    private static final String READY = "Firn is ready at ";
    private static final Duration STOP_WAIT = Duration.ofMinutes(1);

    private final Process process;
    private final Path data;

    private final List<URI> urls;

    public NodeProcess(Path data, List<String> jvmOptions, List<String> serverOptions) throws IOException {
        this(List.of("server"), data, jvmOptions, serverOptions);
    }

    /** A {@code firn cluster up}. */
    public static NodeProcess cluster(Path data, int nodes, List<String> jvmOptions) throws IOException {
        return new NodeProcess(List.of("cluster", "up"), data, jvmOptions, List.of("--nodes", Integer.toString(nodes)));
    }

    private NodeProcess(List<String> command, Path data, List<String> jvmOptions, List<String> options)
            throws IOException {
        this.data = data;
        List<String> arguments = new ArrayList<>(command);
        arguments.addAll(List.of("--data", data.toString(), "--port", "0"));
        arguments.addAll(options);
        process = command(jvmOptions, arguments)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        AtExit.close(this);
        BufferedReader output = process.inputReader();
        String line = output.readLine();
        while (line != null && !line.startsWith(READY)) {
            line = output.readLine();
        }
        if (line == null) {
            throw new IOException("The node on " + data + " did not start.");
        }
        urls = Stream.of(line.substring(READY.length()).split(" "))
                .map(URI::create)
                .toList();
        // JVM options such as GC logging can write more than the pipe holds.
        Thread.startVirtualThread(() -> discard(process.getInputStream()));
    }

    /** What {@code bin/firn} would run for these arguments. */
    public static ProcessBuilder command(List<String> jvmOptions, List<String> arguments) {
        Path config = Path.of(System.getProperty("firn.root"), "config");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("@" + config.resolve("jvm.options"));
        command.add("@" + config.resolve("node.options"));
        Optional.ofNullable(System.getProperty("firn.server.flags")).ifPresent(file -> command.add("@" + file));
        command.addAll(jvmOptions);
        command.add("-cp");
        command.add(System.getProperty("firn.server.classpath", System.getProperty("java.class.path")));
        command.add("dev.firn.server.cli.Main");
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeAll(List.of("FIRN_ADMIN_PASSWORD", "FIRN_PASSWORD"));
        return builder;
    }

    private static void discard(InputStream output) {
        try {
            output.transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // The process has ended.
        }
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    public URI url() {
        return urls.getFirst();
    }

    /** One for each node of a cluster. */
    public List<URI> urls() {
        return urls;
    }

    /** The process of a cluster's node, counted from 1. */
    public ProcessHandle member(int node) throws IOException {
        String pid =
                Files.readString(data.resolve("node-" + node).resolve("pid")).strip();
        return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }

    /** Logs in as ADMIN. */
    public Connection connect() throws SQLException, IOException {
        return connect(url(), Files.readString(data.resolve("admin-password")).strip());
    }

    public Connection connect(int node) throws SQLException, IOException {
        return connect(
                urls.get(node - 1),
                Files.readString(data.resolve("admin-password")).strip());
    }

    public static Connection connect(URI url, String adminPassword) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:snowflake://" + url.getAuthority()
                        + "/?ssl=off&account=firn&disablePlatformDetection=true&disableOCSPChecks=true&maxHttpRetries=1",
                "ADMIN",
                adminPassword);
    }

    /** The size of the node's object store, as the file system tells it. */
    public long storedBytes() throws IOException {
        return Folders.size(data.resolve("objects"));
    }

    /** As {@code kill -9} does. */
    public void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        // Unlike Process.destroy, this leaves the pipes open while the node stops.
        process.toHandle().destroy();
        process.onExit()
                .completeOnTimeout(process, STOP_WAIT.toSeconds(), TimeUnit.SECONDS)
                .join();
        kill();
        AtExit.forget(this);
    }
}
