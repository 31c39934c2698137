package dev.firn.metadata.table;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.metadata.version.PartitionEntry;
import java.util.List;

/**
 * A partition as a table actor gives it.
 *
 * @param place where it stands in the table's order
 * @param stats of the columns asked for
 */
public record Partition(long place, PartitionVersion version, List<ColumnStats> stats) {
    public static Partition of(PartitionEntry entry, List<StoredColumn> described) {
        return new Partition(entry.place(), entry.version(), described.isEmpty() ? List.of() : entry.stats(described));
    }
}
