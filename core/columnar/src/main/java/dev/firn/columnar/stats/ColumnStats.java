package dev.firn.columnar.stats;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * What one column of a file or of a partition version holds.
 *
 * @param field the column's id within its table
 * @param min null when every row is NULL, or when unknown, as for a VARIANT
 * @param max likewise
 * @param rows how many rows it describes, masked ones included
 * @param distinct an estimate of how many different values there are
 * @param sketch of those values, in a large file; see {@link DistinctValues}
 * @param exact whether {@code min}, {@code max} and {@code nullCount} are the answers of MIN, MAX and a count. If not
 *     (long text, a delete mask, a patch), they are only bounds
 * @param unique true only if no row is NULL and no value repeats
 */
public record ColumnStats(
        int field,
        @Nullable Value min,
        @Nullable Value max,
        int rows,
        int nullCount,
        int distinct,
        @Nullable Bytes sketch,
        boolean exact,
        boolean unique) {

    /** A column that holds one value throughout, as one does that was added after the file was written. */
    public static ColumnStats constant(int field, @Nullable Value value, int rows) {
        return new ColumnStats(
                field, value, value, rows, value == null ? rows : 0, value == null ? 0 : 1, null, true, false);
    }

    public Bounds bounds() {
        return new Bounds(min, max, nullCount < rows, nullCount > 0);
    }

    public ColumnStats inexact() {
        return new ColumnStats(field, min, max, rows, nullCount, distinct, sketch, false, unique);
    }

    /** With some rows given other values, of which it is not known what they held before. */
    public ColumnStats patchedBy(ColumnStats patch) {
        Bounds both = bounds().union(patch.bounds());
        long nulls = patch.nullCount + (long) nullCount * (rows - patch.rows) / rows;
        int consistentNulls = Math.clamp(nulls, both.mayHaveNull() ? 1 : 0, both.mayHaveValue() ? rows - 1 : rows);
        return new ColumnStats(
                field,
                both.min(),
                both.max(),
                rows,
                consistentNulls,
                Math.max(distinct, patch.distinct),
                sketch,
                false,
                false);
    }
}
