package dev.firn.metadata.purge;

import dev.firn.columnar.meter.Meter;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.catalog.Pause;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.store.StorePairing;
import dev.firn.metadata.version.CatalogCache;
import dev.firn.metadata.version.Head;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Deletes files. Any number of nodes may run it at once, and a run that is cut short is finished by the next. */
public final class Purge {
    /** Commits wait while a batch is written. */
    private static final int BATCH = 200;
    /** A node that was given up for dead may wake, and write more files before it finds out. */
    private static final Duration SECOND_SWEEP_AFTER = Duration.ofDays(1);

    /** Bytes deleted, and bytes whose deletion waits for statements or backups that are running. */
    public record Progress(long deletedBytes, long waitingBytes) {}

    private final MetadataStore store;
    private final ObjectStore objects;
    private final CatalogCache cache;
    private final NodeLease lease;
    private final Clock clock;

    public Purge(MetadataStore store, ObjectStore objects, CatalogCache cache, NodeLease lease, Clock clock) {
        this.store = store;
        this.objects = objects;
        this.cache = cache;
        this.lease = lease;
        this.clock = clock;
    }

    /** Deletes all that is due, unless maintenance is paused. Gives the bytes deleted. */
    public long run() {
        return purge(Optional.empty()) + sweep();
    }

    /** Deletes what is due of one table's files, even while maintenance is paused. */
    public Progress run(long tableId) {
        lease.renew();
        long deleted = purge(Optional.of(tableId));
        long waiting =
                store.read(sql -> sql.number("""
                        SELECT COALESCE(SUM(bytes), 0) FROM files WHERE file_key IN (
                            SELECT file_key FROM table_partitions JOIN partition_files USING (version_id)
                            WHERE table_id = ? AND released IS NOT NULL AND failsafe = 0 AND needed_until <= ?)
                        AND NOT EXISTS (
                            SELECT 1 FROM partition_files p JOIN table_partitions t USING (version_id)
                            WHERE p.file_key = files.file_key AND (t.failsafe = 1 OR t.needed_until > ?))""", tableId, now(sql), now(sql))).orElseThrow();
        return new Progress(deleted, waiting);
    }

    /** How many files and references to them are due, and still there. */
    public long backlog() {
        return store.read(sql -> sql.number("""
                        SELECT (SELECT COUNT(*) FROM files WHERE due_at <= ?)
                        + (SELECT COUNT(*) FROM table_partitions WHERE released IS NOT NULL AND failsafe = 0 AND needed_until <= ?)
                        + (SELECT COUNT(*) FROM table_partitions WHERE released IS NOT NULL AND failsafe = 1 AND needed_until <= ?)""", now(sql), now(sql), now(sql).minus(Retention.FAILSAFE)))
                .orElseThrow();
    }

    private long purge(Optional<Long> onlyTable) {
        long bytes = 0;
        for (boolean more = true; more && !Thread.currentThread().isInterrupted(); ) {
            int retired = store.write(sql -> retire(sql, onlyTable));
            List<StoredFile> due =
                    store.read(sql -> mayRun(sql, onlyTable) ? due(sql, onlyTable) : List.<StoredFile>of());
            bytes += delete(due);
            store.write(sql -> {
                for (StoredFile file : due) {
                    sql.update("DELETE FROM past_needs WHERE file_key = ?", file.key());
                    sql.update("DELETE FROM files WHERE file_key = ?", file.key());
                }
                return due;
            });
            more = retired > 0 || !due.isEmpty();
        }
        return bytes;
    }

    private int retire(Sql sql, Optional<Long> onlyTable) {
        Head head = Head.read(sql);
        Instant now = head.now(clock);
        int retired = mayRun(sql, onlyTable) ? Retirement.retire(sql, now, onlyTable, BATCH) : 0;
        if (retired > 0) {
            // A node whose clock is behind must not think that what has gone can still be undropped.
            new Head(head.commit(), now, head.lastId()).write(sql);
        }
        return retired;
    }

    private List<StoredFile> due(Sql sql, Optional<Long> onlyTable) {
        return sql.list(
                """
                SELECT file_key, bytes FROM files WHERE due_at <= ? AND EXISTS (
                    SELECT 1 FROM past_needs n WHERE n.file_key = files.file_key AND table_id = COALESCE(?, table_id))
                LIMIT ?""", row -> new StoredFile(row.getString(1), row.getLong(2)), now(sql), onlyTable.orElse(null), BATCH);
    }

    /** Deletes the files of ended leases that no commit has named, and so none ever will. */
    private long sweep() {
        long bytes = 0;
        for (long ended : store.read(sql -> mayRun(sql, Optional.empty())
                ? NodeLease.toSweep(sql, now(sql).minus(SECOND_SWEEP_AFTER))
                : List.<Long>of())) {
            List<StoredFile> written = objects.list(NodeLease.filePrefix(ended));
            bytes += delete(store.read(sql -> written.stream()
                    .filter(file -> sql.number("SELECT 1 FROM files WHERE file_key = ?", file.key())
                            .isEmpty())
                    .toList()));
            store.write(sql -> NodeLease.swept(sql, ended, now(sql).minus(SECOND_SWEEP_AFTER)));
        }
        return bytes;
    }

    private long delete(List<StoredFile> files) {
        if (!files.isEmpty()) {
            StorePairing.confirm(store, objects);
            files.forEach(file -> objects.delete(file.key()));
            Meter.PURGED_FILES_TOTAL.add(files.size());
        }
        return files.stream().mapToLong(StoredFile::bytes).sum();
    }

    private boolean mayRun(Sql sql, Optional<Long> onlyTable) {
        return onlyTable.isPresent() || !Pause.isOn(cache.at(sql, Head.read(sql)));
    }

    private Instant now(Sql sql) {
        return Head.read(sql).now(clock);
    }
}
