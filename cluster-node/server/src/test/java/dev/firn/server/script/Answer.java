package dev.firn.server.script;

import dev.firn.server.support.ResultTable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** What the driver gave for a statement. */
sealed interface Answer {
    int TIMEOUT_SECONDS = 60;

    record Table(ResultTable table) implements Answer {}

    record Count(long count) implements Answer {}

    record Failure(int code, String message) implements Answer {}

    /** Asking for a count hides the statement's rows, and the other way round. */
    static Answer of(Connection connection, String sql, boolean wantsCount) {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            if (wantsCount) {
                return new Count(statement.executeLargeUpdate(sql));
            }
            try (ResultSet rows = statement.executeQuery(sql)) {
                return new Table(ResultTable.read(rows));
            }
        } catch (SQLException failure) {
            return new Failure(failure.getErrorCode(), String.valueOf(failure.getMessage()));
        }
    }
}
