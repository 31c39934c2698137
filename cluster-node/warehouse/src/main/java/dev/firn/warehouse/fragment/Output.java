package dev.firn.warehouse.fragment;

import dev.firn.columnar.partition.StoredColumn;
import dev.firn.engine.load.StagedLoad;
import java.util.List;

/** Where a fragment's rows go. */
public sealed interface Output {
    /** Back to the statement. */
    record Rows() implements Output {}

    /** Into new partitions. */
    record Insert(List<StoredColumn> columns, int maxPartitionRows) implements Output {}

    /** Into new partitions too. The plan's one scan reads the files, of which each worker takes a share. */
    record Load(Insert table, StagedLoad source) implements Output {}

    /** They say which rows to insert, update and delete in the table that the scan numbered {@code source} reads. */
    record Change(Insert table, int source, List<Integer> updatedFields, boolean failsOnDuplicates) implements Output {}
}
