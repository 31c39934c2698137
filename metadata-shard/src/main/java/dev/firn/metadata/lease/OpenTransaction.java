package dev.firn.metadata.lease;

import dev.firn.metadata.store.Sql;
import java.time.Instant;
import java.util.List;

/** A transaction of several statements, as SHOW TRANSACTIONS lists it. */
public record OpenTransaction(long id, long sessionId, String user, String name, Instant started) {
    public void insert(Sql sql) {
        sql.update(
                "INSERT INTO open_transactions VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                id,
                NodeLease.leaseOf(id),
                sessionId,
                user,
                name,
                started);
    }

    public static List<OpenTransaction> list(Sql sql) {
        return sql.list(
                "SELECT id, session_id, user_name, name, started_at FROM open_transactions ORDER BY started_at, id",
                row -> new OpenTransaction(
                        row.getLong(1), row.getLong(2), row.getString(3), row.getString(4), Sql.instant(row, 5)));
    }

    /** Takes a transaction off the list and releases its locks. Gives whether it had either. */
    public static boolean end(Sql sql, long id) {
        return sql.update("DELETE FROM table_locks WHERE transaction_id = ?", id)
                        + sql.update("DELETE FROM open_transactions WHERE id = ?", id)
                > 0;
    }
}
