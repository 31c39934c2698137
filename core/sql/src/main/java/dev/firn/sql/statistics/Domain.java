package dev.firn.sql.statistics;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;

/**
 * A guess at the values that a column draws from. Filters on other columns leave it alone, so it can be larger than
 * the number of rows.
 */
record Domain(double distinct, Bounds bounds, double nullShare) {
    static Domain unknown(double distinct) {
        return new Domain(Math.max(1, distinct), Bounds.UNKNOWN, 0.1);
    }

    static Domain of(ColumnStatistics column, double tableRows) {
        double rows = Math.max(1, tableRows);
        double distinct = column.distinct() > 0 ? Math.min((double) column.distinct(), rows) : rows;
        if (column.bounds().min() instanceof Int128 low && column.bounds().max() instanceof Int128 high) {
            distinct = Math.min(distinct, position(high) - position(low) + 1);
        }
        double nullShare = column.nulls() == 0 && column.bounds().mayHaveNull() ? 0.1 : column.nulls() / rows;
        return new Domain(Math.max(1, distinct), column.bounds(), Math.min(1, nullShare));
    }

    /** After rounding each value down to a multiple of the step, as DATE_TRUNC does. */
    Domain inSteps(Value step) {
        return bounds.min() == null || bounds.max() == null
                ? this
                : new Domain(
                        Math.min(distinct, 1 + (position(bounds.max()) - position(bounds.min())) / position(step)),
                        bounds,
                        nullShare);
    }

    Domain narrowed(double share) {
        return new Domain(Math.max(1, distinct * share), bounds, nullShare);
    }

    /** The share of the values that lie within another's bounds, or 1 when that cannot be said. */
    double shareWithin(Domain other) {
        if (other.bounds.min() == null || other.bounds.max() == null) {
            return 1;
        }
        double share = shareBelow(other.bounds.max()) - shareBelow(other.bounds.min());
        return share > 0 ? share : 1;
    }

    /** The share of the values that lie below the limit, if they are spread evenly; NaN when that cannot be said. */
    double shareBelow(Value limit) {
        if (bounds.min() == null || bounds.max() == null) {
            return Double.NaN;
        }
        double low = position(bounds.min());
        double share = (position(limit) - low) / (position(bounds.max()) - low);
        return Double.isNaN(share) ? share : Math.clamp(share, 0, 1);
    }

    private static double position(Value value) {
        return switch (value) {
            case Int128 exact ->
                exact.fitsLong() ? (double) exact.low() : exact.toBigInteger().doubleValue();
            case Real(double real) -> real;
            case Bytes _ -> Double.NaN;
        };
    }
}
