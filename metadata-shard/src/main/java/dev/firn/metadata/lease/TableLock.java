package dev.firn.metadata.lease;

import dev.firn.metadata.store.Sql;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A transaction's place in the queue for a table. */
public record TableLock(
        long tableId, long transactionId, boolean held, long sessionId, String statementId, Instant requested) {
    /** All locks, each table's holder before its waiters. */
    public static List<TableLock> list(Sql sql) {
        Set<Long> taken = new HashSet<>();
        return sql.list(
                "SELECT table_id, transaction_id, session_id, statement_id, requested_at FROM table_locks ORDER BY table_id, ticket",
                row -> new TableLock(
                        row.getLong(1),
                        row.getLong(2),
                        taken.add(row.getLong(1)),
                        row.getLong(3),
                        row.getString(4),
                        Sql.instant(row, 5)));
    }

    /** The transaction that holds a table's lock. */
    public static Optional<Long> holder(Sql sql, long tableId) {
        return sql.number("SELECT transaction_id FROM table_locks WHERE table_id = ? ORDER BY ticket LIMIT 1", tableId);
    }
}
