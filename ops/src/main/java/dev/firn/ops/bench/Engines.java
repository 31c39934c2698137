package dev.firn.ops.bench;

import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;

/** A connection to each engine, on the same tables. */
record Engines(Connection firn, Connection duckDb) implements AutoCloseable {
    static Connection connectFirn(NodeProcess node, String database) throws SQLException, IOException {
        Connection connection = node.connect();
        Sql.execute(
                connection,
                "alter session set use_cached_result = false",
                "create database if not exists " + database,
                "use database " + database);
        return connection;
    }

    static Connection connectDuckDb(Path file, boolean readOnly) throws SQLException {
        Properties properties = new Properties();
        properties.put("autoinstall_known_extensions", "false");
        properties.put("duckdb.read_only", Boolean.toString(readOnly));
        return DriverManager.getConnection("jdbc:duckdb:" + file, properties);
    }

    void executeOnBoth(String... statements) throws SQLException {
        Sql.execute(firn, statements);
        Sql.execute(duckDb, statements);
    }

    /** How the two answers to a query differ, if they do. */
    Optional<String> difference(String sql) throws SQLException {
        return Answers.difference(Sql.rows(firn, sql), Sql.rows(duckDb, sql));
    }

    @Override
    public void close() throws SQLException {
        try (duckDb) {
            firn.close();
        }
    }
}
