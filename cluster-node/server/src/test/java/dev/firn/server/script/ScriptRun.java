package dev.firn.server.script;

import dev.firn.server.support.Folders;
import dev.firn.server.support.TestCluster;
import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;

/** One run of one script in a database of its own. It goes on past failures, so as to report them all. */
final class ScriptRun implements AutoCloseable {
    /** A statement that has not answered by then is taken to be waiting. */
    private static final Duration BLOCKED_AFTER = Duration.ofMillis(150);

    private record Blocked(Step.Run step, CompletableFuture<Answer> answer) {}

    private final String name;
    private final Mode mode;
    private final String database = TestNode.newDatabaseName();
    private final Path folder = Files.createTempDirectory("firn-script");
    private final Map<String, Connection> connections = new HashMap<>();
    private final Map<String, Blocked> blocked = new HashMap<>();
    private final List<String> failures = new ArrayList<>();
    private String current = "main";

    private ScriptRun(String name, Mode mode) throws IOException {
        this.name = name;
        this.mode = mode;
    }

    /** Gives the failures. */
    static List<String> run(String name, String text, Mode mode) throws Exception {
        try (ScriptRun run = new ScriptRun(name, mode)) {
            String filled = text.replace("${database}", run.database).replace("${folder}", run.folder.toString());
            for (Step step : new Script(name, filled).steps()) {
                run.take(step);
            }
            run.blocked.values().forEach(waiting -> run.fail(waiting.step(), "  was never awaited"));
            return run.failures;
        }
    }

    private void take(Step step) throws Exception {
        switch (step) {
            case Step.Run run when run.blocks() -> startBlocked(run);
            case Step.Run run -> check(run, answer(connection(), run));
            case Step.Connect(String connection) -> current = connection;
            case Step.Await(String connection) -> {
                Blocked waiting = Objects.requireNonNull(blocked.remove(connection), connection + " is not blocked");
                check(waiting.step(), waiting.answer().join());
            }
            case Step.WriteFile(String file, String content) -> write(folder.resolve(file), content);
            case Step.Sleep(Duration time) -> Thread.sleep(time);
        }
    }

    private static Answer answer(Connection connection, Step.Run run) {
        return Answer.of(connection, run.sql(), run.expected().wantsCount());
    }

    private void startBlocked(Step.Run run) throws SQLException, InterruptedException {
        Connection connection = connection();
        CompletableFuture<Answer> answer =
                CompletableFuture.supplyAsync(() -> answer(connection, run), Thread::startVirtualThread);
        blocked.put(current, new Blocked(run, answer));
        Thread.sleep(BLOCKED_AFTER);
        if (answer.isDone()) {
            fail(run, "  expected to wait, but answered " + answer.join());
        }
    }

    private void check(Step.Run run, Answer answer) {
        if (!run.uncheckedIn().contains(mode)) {
            run.expected().differences(run.sql(), answer).forEach(difference -> fail(run, difference));
        }
    }

    private void fail(Step.Run run, String difference) {
        String sql = run.sql().length() > 400 ? run.sql().substring(0, 400) + "..." : run.sql();
        failures.add(name + ":" + run.line() + " [" + mode + "]\n" + sql.indent(2) + difference);
    }

    private Connection connection() throws SQLException {
        Connection connection = connections.get(current);
        if (connection == null) {
            connection =
                    TestNode.connect(mode == Mode.CLUSTER ? TestCluster.shared().url(0) : TestNode.url(), Map.of());
            boolean first = connections.isEmpty();
            connections.put(current, connection);
            TestNode.execute(connection, mode.sessionSetup());
            TestNode.execute(
                    connection,
                    first ? "create database " + database + mode.databaseOptions : "use database " + database);
        }
        return connection;
    }

    private static void write(Path file, String content) throws IOException {
        Files.createDirectories(file.getParent());
        try (OutputStream plain = Files.newOutputStream(file);
                OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
            out.write(content.getBytes(StandardCharsets.UTF_8));
        }
    }

    @Override
    public void close() throws SQLException {
        for (Connection connection : connections.values()) {
            connection.close();
        }
        Folders.delete(folder);
    }
}
