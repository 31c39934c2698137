package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import org.jspecify.annotations.Nullable;

/** Integers that fit 64 bits. All that are not NULL lie from {@code min} to {@code max}, which may be loose. */
public record LongVector(int size, long[] values, boolean @Nullable [] nulls, long min, long max) implements Vector {
    /** Finds the bounds by reading the values. */
    public static LongVector measure(int size, long[] values, boolean @Nullable [] nulls) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        return min > max ? new LongVector(size, values, nulls, 0, 0) : new LongVector(size, values, nulls, min, max);
    }

    @Override
    public Lane lane() {
        return Lane.INTEGER;
    }

    @Override
    public Int128 valueAt(int row) {
        return Int128.of(values[row]);
    }
}
