package dev.firn.metadata.history;

import dev.firn.metadata.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one statement did to a table. The statements of one transaction share a commit.
 *
 * @param rewrite null unless it only stored the same rows another way
 */
public record TableVersion(
        long tableId,
        long commit,
        Instant time,
        Origin origin,
        RowCounts rows,
        long bytesWritten,
        @Nullable Rewrite rewrite) {
    /** In place of a table's id, for a statement that changed none. */
    public static final long NO_TABLE = 0;

    /** Records the statements of one commit. */
    public static void insertAll(Sql sql, List<TableVersion> versions) {
        int ordinal = 0;
        for (TableVersion version : versions) {
            Origin origin = version.origin;
            sql.insertLater(
                    "INSERT INTO commit_statements VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    version.commit,
                    ordinal++,
                    version.time,
                    version.tableId,
                    origin.statementId(),
                    origin.sessionId(),
                    origin.user(),
                    origin.text(),
                    version.rows.inserted(),
                    version.rows.updated(),
                    version.rows.deleted(),
                    version.bytesWritten,
                    version.rewrite == null ? null : version.rewrite.operation(),
                    version.rewrite == null ? null : version.rewrite.rows());
        }
    }

    /** A table's versions, newest first. */
    public static List<TableVersion> of(Sql sql, long tableId) {
        return where(sql, "table_id", tableId);
    }

    public static Optional<Instant> lastChanged(Sql sql, long tableId) {
        return sql
                .list(
                        "SELECT committed_at FROM commit_statements WHERE table_id = ? AND rewrite IS NULL ORDER BY commit_number DESC LIMIT 1",
                        row -> Sql.instant(row, 1),
                        tableId)
                .stream()
                .findFirst();
    }

    /** All tables' rewrites of one kind, newest first. */
    public static List<TableVersion> rewrites(Sql sql, String operation) {
        return where(sql, "rewrite", operation);
    }

    private static List<TableVersion> where(Sql sql, String column, Object value) {
        return sql.list(
                """
                SELECT commit_number, committed_at, statement_id, session_id, user_name, statement_text,
                    rows_inserted, rows_updated, rows_deleted, bytes_written, rewrite, rows_rewritten, table_id
                FROM commit_statements WHERE %s = ? ORDER BY commit_number DESC, ordinal DESC""".formatted(column),
                row -> new TableVersion(
                        row.getLong(13),
                        row.getLong(1),
                        Sql.instant(row, 2),
                        new Origin(row.getString(3), row.getLong(4), row.getString(5), row.getString(6)),
                        new RowCounts(row.getLong(7), row.getLong(8), row.getLong(9)),
                        row.getLong(10),
                        row.getString(11) == null ? null : new Rewrite(row.getString(11), row.getLong(12))),
                value);
    }
}
