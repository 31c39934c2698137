package dev.firn.metadata.history;

import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Query history. Rows wait in memory and are stored in batches, so a crash loses the last second's. */
public final class QueryLog {
    private static final Duration KEPT_FOR = Duration.ofDays(365);
    private static final int MOST_WAITING = 100_000;
    /** Commits wait while a batch is written. */
    private static final int BATCH_ROWS = 500;

    private final MetadataStore store;
    private final BlockingQueue<QueryRow> waiting = new LinkedBlockingQueue<>(MOST_WAITING);

    public QueryLog(MetadataStore store) {
        this.store = store;
    }

    /** Never waits. It gives false, and leaves the row out, when the store has been away for very many statements. */
    public boolean add(QueryRow row) {
        return waiting.offer(row);
    }

    /** The latest rows that ended within a span, newest first: of one session or user, where those are given. */
    public List<QueryRow> list(Instant from, Instant to, @Nullable Long sessionId, @Nullable String user, int limit) {
        flush();
        return store.read(sql -> sql.list("""
                SELECT * FROM query_history
                WHERE ended_at BETWEEN ? AND ? AND session_id = COALESCE(?, session_id) AND user_name = COALESCE(?, user_name)
                ORDER BY ended_at DESC LIMIT ?""", QueryLog::read, from, to, sessionId, user, limit));
    }

    public Optional<QueryRow> find(String statementId) {
        return store.read(sql -> find(sql, statementId));
    }

    /** Memory comes first, since a row leaves it only after it is stored. */
    public Optional<QueryRow> find(Sql sql, String statementId) {
        return waiting.stream()
                .filter(row -> row.statementId().equals(statementId))
                .findAny()
                .or(() -> sql.first("SELECT * FROM query_history WHERE statement_id = ?", QueryLog::read, statementId));
    }

    /** Stores the rows that are waiting. */
    public synchronized void flush() {
        for (int left = waiting.size(); left > 0; left -= BATCH_ROWS) {
            List<QueryRow> batch =
                    waiting.stream().limit(Math.min(left, BATCH_ROWS)).toList();
            store.write(sql -> {
                for (QueryRow row : batch) {
                    sql.insertLater(
                            "INSERT INTO query_history VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                            row.statementId(),
                            row.sessionId(),
                            row.user(),
                            row.ended(),
                            row.commit(),
                            row.details());
                }
                return sql.update(
                        "DELETE FROM query_history WHERE ended_at < ?",
                        batch.getFirst().ended().minus(KEPT_FOR));
            });
            batch.forEach(_ -> waiting.remove());
        }
    }

    private static QueryRow read(ResultSet row) throws SQLException {
        return new QueryRow(
                row.getString(1),
                row.getLong(2),
                row.getString(3),
                Sql.instant(row, 4),
                row.getLong(5),
                row.getString(6));
    }
}
