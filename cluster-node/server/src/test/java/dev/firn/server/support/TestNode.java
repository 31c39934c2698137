package dev.firn.server.support;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.shell.Connections;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;

/** The node inside the test process, which tests share by keeping to databases of their own. */
public final class TestNode {
    public static final String PASSWORD = "test-password";

    private static final Path FOLDER = temporaryFolder();
    /** The node allows external stages here. */
    public static final Path EXTERNAL_FOLDER = FOLDER.resolve("external");

    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static final Node NODE = start();

    private TestNode() {}

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("firn-test");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static Node start() {
        try {
            Node node = Node.start(
                    config(FOLDER.resolve("data"), Files.createDirectory(EXTERNAL_FOLDER)), Clock.systemUTC());
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                node.close();
                Folders.delete(FOLDER);
            }));
            return node;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** For a node that allows external stages in one folder. */
    public static NodeConfig config(Path data, Path external) {
        NodeConfig local = NodeConfig.local(new DataFolder(data), PASSWORD);
        return new NodeConfig(
                local.name(),
                local.data(),
                local.stores(),
                local.listener(),
                null,
                local.resources(),
                List.of(external.toUri().toString()),
                PASSWORD);
    }

    public static URI url() {
        return NODE.url();
    }

    public static String newDatabaseName() {
        return "TEST" + (10_001 + DATABASES.getAndIncrement());
    }

    public static Connection connect(URI node, Map<String, String> extra) throws SQLException {
        Properties properties = new Properties();
        properties.put("user", "ADMIN");
        properties.put("password", PASSWORD);
        properties.putAll(extra);
        return Connections.open(node, properties);
    }

    /** A session in a new, empty database. */
    public static Connection connect() throws SQLException {
        Connection connection = connect(url(), Map.of());
        execute(connection, "create database " + newDatabaseName());
        return connection;
    }

    public static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** A query's rows, written as in the SQL scripts. */
    public static List<String> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return ResultTable.read(statement.executeQuery(sql)).lines();
        }
    }
}
