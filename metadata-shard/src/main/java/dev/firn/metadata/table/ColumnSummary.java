package dev.firn.metadata.table;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.stats.DistinctValues;
import dev.firn.columnar.value.Int128;
import java.math.BigInteger;

/**
 * What the statistics say about one column over many partitions.
 *
 * @param exact whether the bounds are the answers of MIN and MAX, and {@code nulls} is the count of NULLs
 * @param unique true only if no row is NULL and no value repeats
 */
public record ColumnSummary(Bounds bounds, long nulls, boolean exact, boolean unique, DistinctValues values) {
    static final ColumnSummary EMPTY = new ColumnSummary(Bounds.EMPTY, 0, true, true, DistinctValues.NONE);

    static ColumnSummary of(ColumnStats stats) {
        return new ColumnSummary(
                stats.bounds(), stats.nullCount(), stats.exact(), stats.unique(), DistinctValues.of(stats));
    }

    ColumnSummary plus(ColumnSummary other) {
        return new ColumnSummary(
                bounds.union(other.bounds),
                nulls + other.nulls,
                exact && other.exact,
                unique && other.unique && !bounds.intersect(other.bounds).mayHaveValue(),
                values.plus(other.values));
    }

    ColumnSummary inexact() {
        return new ColumnSummary(bounds, nulls, false, unique, values);
    }

    /** An estimate of the different values in a table of that many rows. */
    public long distinct(long rows) {
        long most = values.estimate(rows);
        if (bounds.min() instanceof Int128 min && bounds.max() instanceof Int128 max) {
            return max.toBigInteger()
                    .subtract(min.toBigInteger())
                    .add(BigInteger.ONE)
                    .min(BigInteger.valueOf(most))
                    .longValue();
        }
        return most;
    }
}
