package dev.firn.metadata.backup;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.accounting.Accounting;
import dev.firn.metadata.accounting.TableStorage;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.RetryingStore;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.store.StorePairing;
import dev.firn.metadata.version.CatalogCache;
import dev.firn.metadata.version.Head;
import dev.firn.metadata.version.PartitionEntry;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a check of the metadata against the object store found.
 *
 * @param dueBytes in files that are on nobody's bill, and wait for purge
 * @param uncommittedBytes in files that a running node is writing, or that a stopped one left for the sweep
 * @param problems a sentence for each missing, damaged or orphaned file, and for each fault in the metadata
 */
public record Verification(
        long commit, long files, long billedBytes, long dueBytes, long uncommittedBytes, List<String> problems) {
    /** What the store said at one moment. */
    private record Inventory(
            long commit,
            List<KnownFile> files,
            Set<Long> unswept,
            long billedBytes,
            long dueBytes,
            List<String> faults) {}

    /** Reads every file in full. */
    public static Verification run(MetadataStore metadata, ObjectStore objects, Clock clock) {
        MetadataStore store = new RetryingStore(metadata, Duration.ofMillis(100));
        StorePairing.confirm(store, objects);
        CatalogCache cache = new CatalogCache();
        try (PurgeHold hold = new PurgeHold(store, clock, "verify")) {
            // Listed first: a file that is committed later than this is then known, and none is taken for an orphan.
            Map<String, Long> stored = objects.list(NodeLease.FILES).stream()
                    .collect(Collectors.toMap(StoredFile::key, StoredFile::bytes));
            Inventory inventory =
                    store.read(sql -> inventory(sql, cache, Clock.fixed(clock.instant(), ZoneOffset.UTC)));
            List<String> problems = new ArrayList<>(inventory.faults());
            inventory.files().parallelStream()
                    .filter(known -> !known.condemned())
                    .flatMap(known -> damage(known, stored.get(known.file().key()), objects).stream()
                            .map(damage -> damage
                                    + store.read(sql ->
                                            users(sql, cache, known.file().key()))))
                    .forEachOrdered(problems::add);
            inventory.files().forEach(known -> stored.remove(known.file().key()));
            long uncommitted = 0;
            for (Map.Entry<String, Long> stray : new TreeMap<>(stored).entrySet()) {
                if (inventory.unswept().stream()
                        .anyMatch(lease -> stray.getKey().startsWith(NodeLease.filePrefix(lease)))) {
                    uncommitted += stray.getValue();
                } else if (exists(objects, stray.getKey())) {
                    problems.add("File '%s' (%d bytes) is an orphan: no table has ever used it."
                            .formatted(stray.getKey(), stray.getValue()));
                }
            }
            hold.requireUnbroken(store);
            return new Verification(
                    inventory.commit(),
                    inventory.files().size(),
                    inventory.billedBytes(),
                    inventory.dueBytes(),
                    uncommitted,
                    problems);
        }
    }

    private static Inventory inventory(Sql sql, CatalogCache cache, Clock stopped) {
        long billed = new Accounting(sql, cache, stopped)
                .tables().stream().mapToLong(TableStorage::total).sum();
        Head head = Head.read(sql);
        List<KnownFile> files = KnownFile.all(sql);
        long due = sql.number("""
                        SELECT COALESCE(SUM(bytes), 0) FROM files WHERE file_key IN (
                            SELECT file_key FROM (
                                SELECT file_key, needed_until, failsafe FROM table_partitions JOIN partition_files USING (version_id)
                                UNION ALL SELECT file_key, needed_until, failsafe FROM past_needs
                            ) needs GROUP BY file_key HAVING MAX(needed_until) <= ? - MAX(failsafe) * ?)""", head.now(stopped), TimeUnit.MICROSECONDS.convert(Retention.FAILSAFE))
                .orElseThrow();
        List<String> faults = new ArrayList<>();
        long total = files.stream().mapToLong(known -> known.file().bytes()).sum();
        if (billed + due != total) {
            faults.add("The accounting is off: %d bytes are billed and %d are due for purge, but the files have %d."
                    .formatted(billed, due, total));
        }
        faults.addAll(sql.list(
                "SELECT table_id, version_id FROM table_partitions t WHERE NOT EXISTS (SELECT 1 FROM partition_versions v WHERE v.id = t.version_id)",
                row -> "Table %d refers to partition version %d, which is not on record."
                        .formatted(row.getLong(1), row.getLong(2))));
        faults.addAll(sql.list(
                "SELECT version_id, file_key FROM partition_files p WHERE NOT EXISTS (SELECT 1 FROM files f WHERE f.file_key = p.file_key AND due_at IS NULL)",
                row -> "Partition version %d needs file '%s', which is condemned or not on record."
                        .formatted(row.getLong(1), row.getString(2))));
        return new Inventory(head.commit(), files, NodeLease.unswept(sql), billed, due, faults);
    }

    private static Optional<String> damage(KnownFile known, @Nullable Long storedBytes, ObjectStore objects) {
        StoredFile file = known.file();
        if (storedBytes != null && storedBytes != file.bytes()) {
            return Optional.of("File '%s' is damaged: it has %d bytes, and should have %d."
                    .formatted(file.key(), storedBytes, file.bytes()));
        }
        try {
            known.check(objects);
            return Optional.empty();
        } catch (FirnException e) {
            if (e.code() != ErrorCode.DAMAGED_FILE) {
                throw e;
            }
            return Optional.of(e.getMessage());
        }
    }

    private static String users(Sql sql, CatalogCache cache, String key) {
        Catalog catalog = cache.at(sql, Head.read(sql));
        return sql
                .list(
                        """
                        SELECT table_id, MAX(needed_until) FROM partition_files JOIN table_partitions USING (version_id)
                        WHERE file_key = ? GROUP BY table_id ORDER BY table_id""",
                        row -> (row.getLong(2) == PartitionEntry.NOT_YET ? "" : "the history of ")
                                + catalog.byId(row.getLong(1))
                                        .map(catalog::qualifiedName)
                                        .orElse("a new table"),
                        key)
                .stream()
                .collect(Collectors.joining(", ", " It belongs to ", "."));
    }

    /** A sweep or a rollback may have deleted it since the listing. */
    private static boolean exists(ObjectStore objects, String key) {
        return objects.list(key).stream().anyMatch(file -> file.key().equals(key));
    }
}
