package dev.firn.metadata.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Statements on one connection. An {@link Instant} is stored as microseconds since 1970. */
public final class Sql {
    /** Reads the current row. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Acts on the current row. */
    public interface RowVisitor {
        void visit(ResultSet row) throws SQLException;
    }

    private static final int MOST_BATCHED_ROWS = 2000;

    private final Connection connection;
    private final PreparedStatements prepared;

    private final Set<PreparedStatement> batched = new LinkedHashSet<>();
    private int batchedRows;

    Sql(Connection connection, PreparedStatements prepared) {
        this.prepared = prepared;
        this.connection = connection;
    }

    /** Runs a statement and gives the number of rows that it changed. */
    public int update(String statement, @Nullable Object... arguments) {
        flush();
        try {
            PreparedStatement ready = prepare(statement, arguments);
            if (ready.execute()) {
                // Rows that stayed open would keep the connection at this state of the store.
                ready.getResultSet().close();
            }
            return ready.getUpdateCount();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Within a write, holds an insert back until some other statement runs, so that many share a trip to the server. */
    public void insertLater(String statement, @Nullable Object... arguments) {
        try {
            PreparedStatement ready = prepare(statement, arguments);
            ready.addBatch();
            batched.add(ready);
        } catch (SQLException e) {
            throw failure(e);
        }
        if (++batchedRows == MOST_BATCHED_ROWS) {
            flush();
        }
    }

    void flush() {
        try {
            for (PreparedStatement statement : batched) {
                statement.executeBatch();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
        batched.clear();
        batchedRows = 0;
    }

    public void forEach(String query, RowVisitor visitor, @Nullable Object... arguments) {
        flush();
        try (ResultSet rows = prepare(query, arguments).executeQuery()) {
            while (rows.next()) {
                visitor.visit(rows);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public <T> List<T> list(String query, RowReader<T> reader, @Nullable Object... arguments) {
        List<T> values = new ArrayList<>();
        forEach(query, row -> values.add(reader.read(row)), arguments);
        return values;
    }

    public <T> Optional<T> first(String query, RowReader<T> reader, @Nullable Object... arguments) {
        return list(query, reader, arguments).stream().findFirst();
    }

    /** The number that a query gives, if it gives a row. */
    public Optional<Long> number(String query, @Nullable Object... arguments) {
        return first(query, row -> row.getLong(1), arguments);
    }

    /** Makes the rest of a read see one state of the store. */
    public void holdStill() {
        try {
            connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public static Instant instant(ResultSet row, int column) throws SQLException {
        return Instant.EPOCH.plus(row.getLong(column), ChronoUnit.MICROS);
    }

    public static long micros(Instant time) {
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000), time.getNano() / 1_000);
    }

    private PreparedStatement prepare(String text, @Nullable Object... arguments) throws SQLException {
        PreparedStatement statement = prepared.get(text);
        for (int index = 0; index < arguments.length; index++) {
            statement.setObject(
                    index + 1,
                    switch (arguments[index]) {
                        case Instant time -> micros(time);
                        case String string -> string.replace('\0', '\uFFFD'); // PostgreSQL's text cannot hold a zero.
                        case null, default -> arguments[index];
                    });
        }
        return statement;
    }

    static StoreException failure(Exception cause) {
        return new StoreException("The metadata store failed: " + cause.getMessage(), cause);
    }
}
