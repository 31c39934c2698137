package dev.firn.metadata.purge;

import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.version.Horizon;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Removes references that have passed through Time Travel and Fail-safe, and condemns the files that they leave. */
final class Retirement {
    private static final long FAILSAFE_MICROS = TimeUnit.MICROSECONDS.convert(Retention.FAILSAFE);

    private record Reference(long tableId, long added, long versionId, long neededUntil, long released, int failsafe) {}

    private Retirement() {}

    /** Within a write. Gives how many references it removed: at most {@code limit} of each kind of table. */
    static int retire(Sql sql, Instant now, Optional<Long> onlyTable, int limit) {
        long oldestSnapshot = NodeLease.oldestOfAll(sql);
        List<Reference> due = new ArrayList<>();
        for (int failsafe = 0; failsafe <= 1; failsafe++) {
            due.addAll(sql.list(
                    """
                    SELECT table_id, added, version_id, needed_until, released, failsafe FROM table_partitions
                    WHERE released IS NOT NULL AND failsafe = ? AND needed_until <= ? AND released <= ?
                    AND table_id = COALESCE(?, table_id) LIMIT ?""",
                    row -> new Reference(
                            row.getLong(1),
                            row.getLong(2),
                            row.getLong(3),
                            row.getLong(4),
                            row.getLong(5),
                            row.getInt(6)),
                    failsafe,
                    Sql.micros(now) - failsafe * FAILSAFE_MICROS,
                    oldestSnapshot,
                    onlyTable.orElse(null),
                    limit));
        }
        due.forEach(reference -> remove(sql, reference));
        due.stream()
                .collect(Collectors.toMap(Reference::tableId, Reference::released, Math::max))
                .forEach((table, released) -> new Horizon(released, released).advance(sql, table));
        return due.size();
    }

    private static void remove(Sql sql, Reference reference) {
        long version = reference.versionId();
        List<String> files =
                sql.list("SELECT file_key FROM partition_files WHERE version_id = ?", row -> row.getString(1), version);
        for (String file : files) {
            if (isOutlasted(sql, reference, file)) {
                continue;
            }
            sql.update("""
                    INSERT INTO past_needs VALUES (?, ?, ?, ?) ON CONFLICT (file_key, table_id) DO UPDATE
                    SET needed_until = excluded.needed_until, failsafe = excluded.failsafe
                    WHERE excluded.needed_until > past_needs.needed_until""", file, reference.tableId(), reference.neededUntil(), reference.failsafe());
        }
        sql.update(
                "DELETE FROM table_partitions WHERE table_id = ? AND added = ? AND version_id = ?",
                reference.tableId(),
                reference.added(),
                version);
        if (sql.number("SELECT 1 FROM table_partitions WHERE version_id = ? LIMIT 1", version)
                .isEmpty()) {
            sql.update("DELETE FROM partition_files WHERE version_id = ?", version);
            sql.update("DELETE FROM partition_versions WHERE id = ?", version);
            files.forEach(file -> condemnIfUnnamed(sql, file));
        }
    }

    /**
     * Whether an older table still uses the file, so that this need can never decide its owner or its purge. Every
     * dropped clone would otherwise stay on record for as long as its source's files live.
     */
    private static boolean isOutlasted(Sql sql, Reference reference, String file) {
        return sql.number("""
                        SELECT 1 FROM partition_files JOIN table_partitions USING (version_id)
                        WHERE file_key = ? AND table_id < ? AND released IS NULL AND failsafe >= ? LIMIT 1""", file, reference.tableId(), reference.failsafe()).isPresent();
    }

    /** No commit can name the file again, since each builds on versions that exist. */
    private static void condemnIfUnnamed(Sql sql, String file) {
        sql.update("""
                UPDATE files SET due_at = (SELECT MAX(needed_until) + MAX(failsafe) * ? FROM past_needs WHERE file_key = ?)
                WHERE file_key = ? AND NOT EXISTS (SELECT 1 FROM partition_files WHERE file_key = ?)""", FAILSAFE_MICROS, file, file, file);
    }
}
