package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import org.jspecify.annotations.Nullable;

/** Integers that fit 64 bits. All that are not NULL lie from {@code min} to {@code max}, which may be loose. */
public final class LongVector implements Vector {
    private final int size;
    private final long[] values;
    private final boolean @Nullable [] nulls;
    private final long min;
    private final long max;
    private final @Nullable NarrowValues narrow;
    private boolean widened;

    public LongVector(int size, long[] values, boolean @Nullable [] nulls, long min, long max) {
        this(size, null, values, nulls, min, max);
    }

    /** Narrow values are widened into {@code space} only when asked for, which one thread at a time may do. */
    public LongVector(
            int size, @Nullable NarrowValues narrow, long[] space, boolean @Nullable [] nulls, long min, long max) {
        this.size = size;
        this.narrow = narrow;
        this.values = space;
        this.nulls = nulls;
        this.min = min;
        this.max = max;
    }

    /** Finds the bounds by reading the values. */
    public static LongVector measure(int size, long[] values, boolean @Nullable [] nulls) {
        int first = 0;
        while (nulls != null && first < size && nulls[first]) {
            first++;
        }
        long min = first < size ? values[first] : 0;
        // With the last value known from the start, rows in order do not move the bounds again and again.
        long last = first < size && (nulls == null || !nulls[size - 1]) ? values[size - 1] : min;
        long max = Math.max(min, last);
        min = Math.min(min, last);
        for (int row = first; row < size; row++) {
            // One test that nearly always fails, where each comparison would wait for the one before.
            if ((nulls == null || !nulls[row]) && Long.compareUnsigned(values[row] - min, max - min) > 0) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        return new LongVector(size, values, nulls, min, max);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean @Nullable [] nulls() {
        return nulls;
    }

    public long[] values() {
        if (narrow != null && !widened) {
            narrow.widen(size, values);
            widened = true;
        }
        return values;
    }

    /** The same values as they are stored, if they come straight from a scan. Generated loops read these. */
    public @Nullable NarrowValues narrow() {
        return narrow;
    }

    public long min() {
        return min;
    }

    public long max() {
        return max;
    }

    @Override
    public Lane lane() {
        return Lane.INTEGER;
    }

    @Override
    public Int128 valueAt(int row) {
        return Int128.of(values()[row]);
    }
}
