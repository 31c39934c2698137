package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing, reusable column: the one way to copy, gather or build vectors. */
public abstract sealed class VectorBuffer permits IntegerBuffer, RealBuffer, BytesBuffer {
    private static final boolean[] NO_FLAGS = {};

    int size;
    int capacity;
    private boolean[] nulls = NO_FLAGS;
    private boolean hasNulls;
    private int[] standIns = {};

    public static VectorBuffer of(Lane lane) {
        return switch (lane) {
            case INTEGER -> new IntegerBuffer();
            case REAL -> new RealBuffer();
            case BYTES -> new BytesBuffer();
        };
    }

    public final int size() {
        return size;
    }

    public final void append(@Nullable Value value) {
        if (value == null) {
            appendNull();
        } else {
            appendValue(value);
        }
    }

    public final void appendNull() {
        reserve(1);
        flags()[size] = true;
        skipRow();
        size++;
    }

    public final void append(Vector vector, int from, int count) {
        reserve(count);
        boolean[] sourceNulls = vector.nulls();
        if (sourceNulls != null) {
            System.arraycopy(sourceNulls, from, flags(), size, count);
        }
        copyValues(vector, from, count);
        size += count;
    }

    /** Appends the rows listed in {@code rows[from, from + count)}; a negative entry gives NULL. */
    public final void gather(Vector vector, int[] rows, int from, int count) {
        int signs = 0;
        for (int index = from; index < from + count; index++) {
            signs |= rows[index];
        }
        if (signs < 0) {
            gatherWithGaps(vector, rows, from, count);
            return;
        }
        reserve(count);
        boolean[] sourceNulls = vector.nulls();
        if (sourceNulls != null) {
            boolean[] flags = flags();
            for (int index = 0; index < count; index++) {
                flags[size + index] = sourceNulls[rows[from + index]];
            }
        }
        gatherValues(vector, rows, from, count);
        size += count;
    }

    private void gatherWithGaps(Vector vector, int[] rows, int from, int count) {
        if (vector instanceof BytesVector || vector.size() == 0) {
            for (int index = from; index < from + count; index++) {
                if (rows[index] < 0) {
                    appendNull();
                } else {
                    append(vector, rows[index], 1);
                }
            }
            return;
        }
        // Where every row costs the same, any can stand in for a gap.
        standIns = standIns.length < count ? new int[count] : standIns;
        for (int index = 0; index < count; index++) {
            standIns[index] = Math.max(0, rows[from + index]);
        }
        gather(vector, standIns, 0, count);
        boolean[] flags = flags();
        int start = size - count;
        for (int index = 0; index < count; index++) {
            flags[start + index] |= rows[from + index] < 0;
        }
    }

    /** The rows so far, without copying. Appending leaves the view intact; {@link #clear} does not. */
    public abstract Vector view();

    public void clear() {
        if (hasNulls) {
            Arrays.fill(nulls, 0, Math.min(size, nulls.length), false);
            hasNulls = false;
        }
        size = 0;
    }

    public long retainedBytes() {
        return nulls.length;
    }

    /** Makes room for that many more rows. */
    public final void reserve(int rows) {
        if (size + rows > capacity) {
            capacity = Math.max(size + rows, Math.max(8, capacity * 2));
            resize();
            if (hasNulls) {
                flags();
            }
        }
    }

    final boolean @Nullable [] nulls() {
        return hasNulls ? nulls : null;
    }

    private boolean[] flags() {
        if (nulls.length < capacity) {
            nulls = Arrays.copyOf(nulls, capacity);
        }
        hasNulls = true;
        return nulls;
    }

    abstract void appendValue(Value value);

    abstract void resize();

    // These three write from row `size` on, and leave `size` to the caller.

    abstract void skipRow();

    abstract void copyValues(Vector vector, int from, int count);

    abstract void gatherValues(Vector vector, int[] rows, int from, int count);
}
