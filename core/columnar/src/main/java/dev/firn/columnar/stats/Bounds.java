package dev.firn.columnar.stats;

import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a set of values can hold. It may claim too much and never too little.
 *
 * @param min no value is below it; null when unknown
 * @param max no value is above it; null when unknown
 * @param mayHaveValue false when every row is NULL, or there is none
 */
public record Bounds(@Nullable Value min, @Nullable Value max, boolean mayHaveValue, boolean mayHaveNull) {
    public static final Bounds UNKNOWN = new Bounds(null, null, true, true);
    public static final Bounds ALL_NULL = new Bounds(null, null, false, true);
    public static final Bounds EMPTY = new Bounds(null, null, false, false);

    public static Bounds of(@Nullable Value value) {
        return value == null ? ALL_NULL : between(value, value);
    }

    public static Bounds between(@Nullable Value min, @Nullable Value max) {
        return new Bounds(min, max, true, false);
    }

    public static Bounds between(long min, long max) {
        return between(Int128.of(min), Int128.of(max));
    }

    public Bounds withNull(boolean nullable) {
        return new Bounds(min, max, mayHaveValue, nullable);
    }

    /** The one value that rows other than NULL have, if there is just one. */
    public @Nullable Value onlyValue() {
        return mayHaveValue && min != null && max != null && min.compareTo(max) == 0 ? min : null;
    }

    public boolean fitsLong() {
        return !mayHaveValue
                || (min instanceof Int128 low && low.fitsLong() && max instanceof Int128 high && high.fitsLong());
    }

    public Bounds union(Bounds other) {
        boolean nullable = mayHaveNull || other.mayHaveNull;
        if (!mayHaveValue || !other.mayHaveValue) {
            return (mayHaveValue ? this : other).withNull(nullable);
        }
        Value low = min == null || other.min == null ? null : lesser(min, other.min);
        Value high = max == null || other.max == null ? null : greater(max, other.max);
        return new Bounds(low, high, true, nullable);
    }

    public Bounds intersect(Bounds other) {
        Value low = min == null ? other.min : other.min == null ? min : greater(min, other.min);
        Value high = max == null ? other.max : other.max == null ? max : lesser(max, other.max);
        boolean nullable = mayHaveNull && other.mayHaveNull;
        boolean disjoint =
                !mayHaveValue || !other.mayHaveValue || (low != null && high != null && low.compareTo(high) > 0);
        return disjoint ? EMPTY.withNull(nullable) : new Bounds(low, high, true, nullable);
    }

    private static Value lesser(Value left, Value right) {
        return left.compareTo(right) <= 0 ? left : right;
    }

    private static Value greater(Value left, Value right) {
        return left.compareTo(right) >= 0 ? left : right;
    }
}
