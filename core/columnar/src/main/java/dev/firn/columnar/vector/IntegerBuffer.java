package dev.firn.columnar.vector;

import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link LongVector}, or a {@link WideVector} from the first value that needs 128 bits. */
public final class IntegerBuffer extends VectorBuffer {
    private long[] low = {};
    private long @Nullable [] high;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    public void appendLong(long value) {
        reserve(1);
        put(size++, value >> 63, value);
    }

    public void appendWide(long valueHigh, long valueLow) {
        reserve(1);
        put(size++, valueHigh, valueLow);
    }

    private void put(int row, long valueHigh, long valueLow) {
        if (high == null && valueHigh != valueLow >> 63) {
            high = new long[capacity];
            extendSigns(0, row);
        }
        if (high != null) {
            high[row] = valueHigh;
        }
        low[row] = valueLow;
        min = Math.min(min, valueLow);
        max = Math.max(max, valueLow);
    }

    private void extendSigns(int from, int to) {
        if (high != null) {
            for (int row = from; row < to; row++) {
                high[row] = low[row] >> 63;
            }
        }
    }

    @Override
    void appendValue(Value value) {
        Int128 integer = (Int128) value;
        appendWide(integer.high(), integer.low());
    }

    @Override
    void skipRow() {
        // A NULL row may hold anything.
    }

    @Override
    void copyValues(Vector vector, int from, int count) {
        if (vector instanceof LongVector longs) {
            System.arraycopy(longs.values(), from, low, size, count);
            include(longs, count);
        } else {
            for (int index = 0; index < count; index++) {
                putWide(size + index, (WideVector) vector, from + index);
            }
        }
    }

    @Override
    void gatherValues(Vector vector, int[] rows, int from, int count) {
        if (vector instanceof LongVector longs) {
            long[] source = longs.values();
            long[] target = low;
            int at = size;
            for (int index = 0; index < count; index++) {
                target[at + index] = source[rows[from + index]];
            }
            include(longs, count);
        } else {
            for (int index = 0; index < count; index++) {
                putWide(size + index, (WideVector) vector, rows[from + index]);
            }
        }
    }

    private void putWide(int row, WideVector source, int sourceRow) {
        if (!source.isNull(sourceRow)) {
            put(row, source.high()[sourceRow], source.low()[sourceRow]);
        }
    }

    private void include(LongVector source, int count) {
        min = Math.min(min, source.min());
        max = Math.max(max, source.max());
        extendSigns(size, size + count);
    }

    @Override
    void resize() {
        low = Arrays.copyOf(low, capacity);
        if (high != null) {
            high = Arrays.copyOf(high, capacity);
        }
    }

    @Override
    public Vector view() {
        if (high != null) {
            return new WideVector(size, high, low, nulls());
        }
        return min > max ? new LongVector(size, low, nulls(), 0, 0) : new LongVector(size, low, nulls(), min, max);
    }

    @Override
    public void clear() {
        super.clear();
        high = null;
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() + (high == null ? 8L : 16L) * capacity;
    }
}
