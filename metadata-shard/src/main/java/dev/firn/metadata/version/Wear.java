package dev.firn.metadata.version;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What the store knows about a table's current partitions that bears on rewriting them. */
public record Wear(MetadataStore store, long tableId) {
    /** The base files that have held deleted or replaced values since before that time. */
    public Set<String> wornBefore(Instant time) {
        return Set.copyOf(store.read(sql -> sql.list(
                """
                SELECT layout FROM table_partitions t JOIN partition_versions v ON v.id = t.version_id
                WHERE t.table_id = ? AND t.removed = ? AND v.worn_since < ?""",
                row -> PartitionVersion.fromBytes(row.getBytes(1)).base().key(),
                tableId,
                PartitionEntry.NOT_YET,
                time)));
    }

    /** Those of the partitions whose base file another table needs, so that a rewrite would store their rows twice. */
    public Set<PartitionVersion> shared(List<PartitionVersion> partitions, Instant now) {
        return store.read(sql -> partitions.stream()
                .filter(partition ->
                        sql.number("""
                                SELECT 1 FROM partition_files p CROSS JOIN table_partitions t
                                WHERE p.file_key = ? AND t.version_id = p.version_id AND t.table_id <> ? AND t.needed_until > ? LIMIT 1""", partition.base().key(), tableId, now).isPresent())
                .collect(Collectors.toSet()));
    }

    private static Set<Integer> fields(Sql sql, StoredFile file) {
        return FileStats.fromBytes(PartitionLog.fileStats(sql, file.key())).columns().stream()
                .map(ColumnStats::field)
                .collect(Collectors.toSet());
    }

    /** Those of the partitions with a file that holds one of the columns. */
    public Set<PartitionVersion> holding(List<PartitionVersion> partitions, Set<Integer> fields) {
        return fields.isEmpty()
                ? Set.of()
                : store.read(sql -> partitions.stream()
                        .filter(partition -> partition.files().stream()
                                .anyMatch(file -> !Collections.disjoint(fields(sql, file), fields)))
                        .collect(Collectors.toSet()));
    }
}
