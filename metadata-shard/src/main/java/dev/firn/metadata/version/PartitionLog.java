package dev.firn.metadata.version;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.metadata.store.Sql;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What happened to a table's partitions after one commit, up to and including another.
 *
 * @param added in the table's order
 * @param removed the commit that ended each reference from before the span, by version id
 */
public record PartitionLog(long through, List<PartitionEntry> added, Map<Long, Long> removed) {
    private static final String ENTRIES = """
            SELECT t.version_id, v.place, t.added, t.removed, v.layout, f.file_key, f.statistics
            FROM table_partitions t
            JOIN partition_versions v ON v.id = t.version_id
            JOIN partition_files p ON p.version_id = t.version_id
            JOIN files f ON f.file_key = p.file_key
            WHERE t.table_id = ? AND
            """;

    /** The table's partitions at one commit. */
    public static PartitionLog at(Sql sql, long tableId, long commit) {
        // The sum keeps SQLite to the index on removals, which skips the table's history.
        return new PartitionLog(
                commit, entries(sql, "t.removed > ? AND t.added + 0 <= ?", tableId, commit, commit), Map.of());
    }

    /** Empty if purge has removed some of what happened. */
    public static Optional<PartitionLog> between(Sql sql, long tableId, long after, long through) {
        Map<Long, Long> removed = new HashMap<>();
        sql.forEach(
                "SELECT version_id, removed FROM table_partitions WHERE table_id = ? AND removed > ? AND removed <= ? AND added + 0 <= ?",
                row -> removed.put(row.getLong(1), row.getLong(2)),
                tableId,
                after,
                through,
                after);
        List<PartitionEntry> added = entries(sql, "t.added > ? AND t.added <= ?", tableId, after, through);
        // Read last, since purge may have run meanwhile.
        boolean whole = Horizon.of(sql, tableId).earliestWhole() <= after;
        return whole ? Optional.of(new PartitionLog(through, added, removed)) : Optional.empty();
    }

    public static byte[] fileStats(Sql sql, String fileKey) {
        return sql.first("SELECT statistics FROM files WHERE file_key = ?", row -> row.getBytes(1), fileKey)
                .orElseThrow();
    }

    private static List<PartitionEntry> entries(Sql sql, String condition, long tableId, long from, long through) {
        record Reference(long versionId, long added) {}
        Map<Reference, PartitionEntry> entries = new LinkedHashMap<>();
        sql.forEach(
                ENTRIES + condition,
                row -> {
                    Reference reference = new Reference(row.getLong(1), row.getLong(3));
                    PartitionEntry entry = entries.get(reference);
                    if (entry == null) {
                        long removed = row.getLong(4);
                        entry = new PartitionEntry(
                                reference.versionId(),
                                row.getLong(2),
                                reference.added(),
                                removed <= through ? removed : PartitionEntry.NOT_YET,
                                PartitionVersion.fromBytes(row.getBytes(5)),
                                HashMap.newHashMap(1));
                        entries.put(reference, entry);
                    }
                    entry.fileStats().put(row.getString(6), row.getBytes(7));
                },
                tableId,
                from,
                through);
        return entries.values().stream()
                .sorted(Comparator.comparingLong(PartitionEntry::place))
                .toList();
    }
}
