package dev.firn.ops.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.ops.TestProcesses;
import dev.firn.ops.node.NodeProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A node in one of the network namespaces that {@code with-hosts.sh} makes, restarted as a supervisor would. */
final class Host implements AutoCloseable {
    private static final String PASSWORD = "test-password";

    private final int number;
    private final Path folder;
    private Process process;
    private boolean closed;

    Host(int number, Path folder) throws IOException {
        this.number = number;
        this.folder = folder;
        process = launch();
    }

    static void run(String... command) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder(command).inheritIO().start().waitFor())
                .as(String.join(" ", command))
                .isZero();
    }

    private static String address(int number) {
        return "10.77.0.1" + number;
    }

    private Process launch() throws IOException {
        Path settings = Files.writeString(
                folder.resolve("node" + number + ".conf"), """
                data = %1$s/node%2$d
                bind = %3$s
                behind-tls-proxy = true
                cache = 256m
                cluster-address = %3$s
                cluster-credentials = %1$s/cluster.p12
                seeds = 10.77.0.11,10.77.0.12,10.77.0.13
                metadata = jdbc:postgresql://10.77.0.1/postgres?user=firn
                storage = %1$s/storage
                admin-password = %4$s
                """.formatted(folder, number, address(number), PASSWORD));
        ProcessBuilder builder =
                NodeProcess.command(TestProcesses.JVM_OPTIONS, List.of("server", "--config", settings.toString()));
        builder.command().addAll(0, List.of("ip", "netns", "exec", "host" + number));
        Process started = builder.inheritIO().start();
        started.onExit().thenRunAsync(this::restart, CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
        return started;
    }

    private synchronized void restart() {
        try {
            if (!closed) {
                process = launch();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Connection connect() throws SQLException {
        return NodeProcess.connect(URI.create("http://" + address(number) + ":8765"), PASSWORD);
    }

    synchronized long pid() {
        return process.pid();
    }

    synchronized void signal(String name) throws IOException, InterruptedException {
        run("kill", "-" + name, Long.toString(process.pid()));
    }

    /** Adds or deletes a route that drops whatever this host sends to the other. */
    void blackHole(String action, Host other) throws IOException, InterruptedException {
        run("ip", "-n", "host" + number, "route", action, "blackhole", address(other.number));
    }

    @Override
    public synchronized void close() {
        closed = true;
        process.destroyForcibly().onExit().join();
    }
}
