package dev.firn.metadata.table;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.value.Int128;
import java.math.BigInteger;

/**
 * What the statistics say about one column over many partitions.
 *
 * @param exact whether the bounds are the answers of MIN and MAX, and {@code nulls} is the count of NULLs
 * @param distinctSum the partitions' estimates of distinct values, added up
 * @param distinctMost the greatest of those estimates
 */
public record ColumnSummary(Bounds bounds, long nulls, boolean exact, long distinctSum, long distinctMost) {
    static final ColumnSummary EMPTY = new ColumnSummary(Bounds.EMPTY, 0, true, 0, 0);

    /** Values that come this often within partitions are taken to be the same ones in each. */
    private static final int REPEATS_OF_A_SHARED_VALUE = 20;

    static ColumnSummary of(ColumnStats stats) {
        return new ColumnSummary(stats.bounds(), stats.nullCount(), stats.exact(), stats.distinct(), stats.distinct());
    }

    ColumnSummary plus(ColumnSummary other) {
        return new ColumnSummary(
                bounds.union(other.bounds),
                nulls + other.nulls,
                exact && other.exact,
                distinctSum + other.distinctSum,
                Math.max(distinctMost, other.distinctMost));
    }

    ColumnSummary inexact() {
        return new ColumnSummary(bounds, nulls, false, distinctSum, distinctMost);
    }

    /** An estimate of the different values in a table of that many rows. */
    public long distinct(long rows) {
        long most = Math.min(rows, distinctSum);
        if (bounds.min() instanceof Int128 min && bounds.max() instanceof Int128 max) {
            return max.toBigInteger()
                    .subtract(min.toBigInteger())
                    .add(BigInteger.ONE)
                    .min(BigInteger.valueOf(most))
                    .longValue();
        }
        return distinctSum * REPEATS_OF_A_SHARED_VALUE < rows ? distinctMost : most;
    }
}
