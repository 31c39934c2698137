package dev.firn.columnar.partition;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import java.util.List;
import java.util.Objects;

/**
 * A patch: a partition file with new values for some rows of one column, and the numbers of those rows in rising order.
 * It has a block for each block of the base that it changes.
 */
public final class PatchFile {
    /** The rows, counted from the partition's first. */
    public static final StoredColumn ROWS = StoredColumn.of(Integer.MAX_VALUE - 1, "patched row", DataType.INTEGER);

    private PatchFile() {}

    /** The patch's block for a block of the base, or -1 if it changes no row there. */
    public static int blockFor(Directory patch, Directory base, int baseBlock) {
        List<Bounds> bounds = Objects.requireNonNull(patch.column(ROWS.field())).bounds();
        for (int block = 0; block < bounds.size(); block++) {
            long place = ((Int128) Objects.requireNonNull(bounds.get(block).min())).low() - base.firstRow(baseBlock);
            if (place >= 0 && place < base.rows(baseBlock)) {
                return block;
            }
        }
        return -1;
    }

    public static int rowCount(Directory patch) {
        return patch.firstRow(patch.blockCount());
    }
}
