package dev.firn.metadata.version;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.stats.FileStats;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * A table's reference to a partition version, from one commit up to another.
 *
 * @param place where the partition stands in the table's order
 * @param fileStats each file's statistics, in their compact form
 */
public record PartitionEntry(
        long versionId, long place, long added, long removed, PartitionVersion version, Map<String, byte[]> fileStats) {
    /** In place of the commit or the time at which a reference ends. */
    public static final long NOT_YET = Long.MAX_VALUE;

    public boolean isVisibleAt(long commit) {
        return added <= commit && commit < removed;
    }

    public PartitionEntry removedBy(long commit) {
        return new PartitionEntry(versionId, place, added, commit, version, fileStats);
    }

    public List<ColumnStats> stats(Collection<StoredColumn> columns) {
        Map<String, FileStats> parsed = new HashMap<>();
        Function<String, FileStats> byKey = key ->
                parsed.computeIfAbsent(key, _ -> FileStats.fromBytes(Objects.requireNonNull(fileStats.get(key))));
        return columns.stream()
                .map(column -> version.stats(column.field(), column.absentValue(), byKey))
                .toList();
    }
}
