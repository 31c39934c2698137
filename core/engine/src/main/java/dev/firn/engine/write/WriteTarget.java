package dev.firn.engine.write;

import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.type.Lane;
import dev.firn.engine.cache.Storage;
import java.util.List;
import java.util.function.Supplier;

/**
 * The table that a statement writes to.
 *
 * @param columns all its columns, in order
 * @param newKey names each new file, never the same twice; any thread may call it
 */
public record WriteTarget(Storage storage, List<StoredColumn> columns, int maxPartitionRows, Supplier<String> newKey) {
    /** No partition has more rows, whatever is asked for. */
    public static final int MAX_PARTITION_ROWS = 2_000_000;

    public WriteTarget {
        maxPartitionRows = Math.clamp(maxPartitionRows, 1, MAX_PARTITION_ROWS);
    }

    List<Lane> lanes() {
        return columns.stream().map(column -> column.type().lane()).toList();
    }
}
