package dev.firn.metadata.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One connection's statements, kept from call to call: preparing one of the usual few costs more than running it. */
final class PreparedStatements {
    private static final int MOST_KEPT = 200;

    private final Connection connection;
    private final Map<String, PreparedStatement> byText = new HashMap<>();

    /** The connection is the driver's own, since the pool closes what was prepared through it. */
    PreparedStatements(Connection connection) {
        this.connection = connection;
    }

    PreparedStatement get(String text) throws SQLException {
        PreparedStatement statement = byText.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text);
            byText.put(text, statement);
        }
        return statement;
    }

    /** A call that failed may have left rows in a statement's batch, so none of its statements is used again. */
    void endCall(boolean succeeded) throws SQLException {
        if (!succeeded || byText.size() > MOST_KEPT) {
            List<PreparedStatement> statements = List.copyOf(byText.values());
            byText.clear();
            for (PreparedStatement statement : statements) {
                statement.close();
            }
        }
    }

    boolean isDisconnected() {
        try {
            return connection.isClosed();
        } catch (SQLException _) {
            return true;
        }
    }
}
