package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Debian's PostgreSQL, on a loopback port of its own. */
final class PostgresServer implements AutoCloseable {
    /** It refuses to run as root. */
    private static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

    private final Path programs;
    private final Path folder;
    private final int port;

    PostgresServer(Path folder) throws IOException {
        Optional<Path> installed = programs();
        assumeTrue(installed.isPresent() || System.getenv("CI") != null, "PostgreSQL is not installed");
        this.programs = installed.orElseThrow();
        this.folder = folder;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        if (AS_ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        run("initdb", "--auth=trust", "--username=firn", "--no-sync", "--encoding=UTF8", "--no-locale");
        control("start");
    }

    private static Optional<Path> programs() throws IOException {
        Path versions = Path.of("/usr/lib/postgresql");
        if (!Files.isDirectory(versions)) {
            return Optional.empty();
        }
        try (Stream<Path> found = Files.list(versions)) {
            return found.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .findAny();
        }
    }

    /** The URL of a new, empty schema. */
    String newSchema(String name) {
        run(
                "psql",
                "--host=127.0.0.1",
                "--port=" + port,
                "--username=firn",
                "--dbname=postgres",
                "--command=CREATE SCHEMA " + name);
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=firn&currentSchema=" + name;
    }

    /** Stops it without a checkpoint, as a crash does, and starts it again. */
    void crash() {
        control("restart");
    }

    @Override
    public void close() {
        control("stop");
    }

    private void control(String action) {
        run(
                "pg_ctl",
                action,
                "--wait",
                "--mode=immediate",
                "--log=" + folder.resolve("log"),
                "--options=-p " + port
                        + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c synchronous_commit=off");
    }

    private void run(String program, String... arguments) {
        List<String> command = new ArrayList<>(AS_ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("PGDATA", folder.resolve("data").toString());
        try {
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.onExit().join().exitValue()).as(output).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
