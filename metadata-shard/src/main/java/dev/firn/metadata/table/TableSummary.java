package dev.firn.metadata.table;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.metadata.version.PartitionEntry;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A table's size, which is exact, and what is known of its columns.
 *
 * @param columns in the order asked for
 */
public record TableSummary(long partitions, long rows, long bytes, List<ColumnSummary> columns) {
    static TableSummary empty(int columnCount) {
        return new TableSummary(0, 0, 0, Collections.nCopies(columnCount, ColumnSummary.EMPTY));
    }

    static TableSummary of(PartitionEntry entry, List<StoredColumn> columns) {
        PartitionVersion version = entry.version();
        return new TableSummary(
                1,
                version.liveRows(),
                version.bytes(),
                entry.stats(columns).stream().map(ColumnSummary::of).toList());
    }

    public TableSummary plus(TableSummary other) {
        ColumnSummary[] sums = new ColumnSummary[columns.size()];
        Arrays.setAll(sums, index -> columns.get(index).plus(other.columns.get(index)));
        return new TableSummary(
                partitions + other.partitions, rows + other.rows, bytes + other.bytes, Arrays.asList(sums));
    }

    /** The summary without some of its partitions. What it says of columns is then only a bound. */
    public TableSummary minus(List<PartitionVersion> gone) {
        if (gone.isEmpty()) {
            return this;
        }
        return new TableSummary(
                partitions - gone.size(),
                rows - gone.stream().mapToLong(PartitionVersion::liveRows).sum(),
                bytes - gone.stream().mapToLong(PartitionVersion::bytes).sum(),
                columns.stream().map(ColumnSummary::inexact).toList());
    }
}
