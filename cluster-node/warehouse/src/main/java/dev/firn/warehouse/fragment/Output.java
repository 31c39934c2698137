package dev.firn.warehouse.fragment;

import dev.firn.columnar.partition.StoredColumn;
import java.util.List;

/** Where a fragment's rows go. */
public sealed interface Output {
    /** Back to the statement. */
    record Rows() implements Output {}

    /** Into new partitions. */
    record Insert(List<StoredColumn> columns, int maxPartitionRows) implements Output {}

    /** They say which rows to insert, update and delete in the table that the scan numbered {@code source} reads. */
    record Change(Insert table, int source, List<Integer> updatedFields, boolean failsOnDuplicates) implements Output {}
}
