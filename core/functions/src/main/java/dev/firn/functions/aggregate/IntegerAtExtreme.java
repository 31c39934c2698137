package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.routine.SlotAggregate;
import org.jspecify.annotations.Nullable;

/** The integer that came with the smallest or largest integer key. The state is an {@link ExactExtreme}'s, then the value. */
public final class IntegerAtExtreme implements SlotAggregate {
    private static final int HIGH = 2;
    private static final int LOW = 3;
    /** No value has this high half. */
    private static final long NULL = Long.MIN_VALUE;

    public static void update(long[] state, int at, long key, boolean largest, @Nullable Int128 value) {
        keepIf(ExactExtreme.offer(state, at, largest ? key : ~key), state, at, value);
    }

    public static void update(long[] state, int at, Int128 key, boolean largest, @Nullable Int128 value) {
        long flip = largest ? 0 : -1;
        keepIf(ExactExtreme.offer(state, at, key.high() ^ flip, key.low() ^ flip), state, at, value);
    }

    // The test is in here because a method that is seldom called is not inlined, and its argument is then allocated.
    private static void keepIf(boolean taken, long[] state, int at, @Nullable Int128 value) {
        if (taken) {
            state[at + HIGH] = value == null ? NULL : value.high();
            state[at + LOW] = value == null ? 0 : value.low();
        }
    }

    @Override
    public int slots() {
        return 4;
    }

    @Override
    public void merge(long[] state, int at, long[] other, int otherAt) {
        if (ExactExtreme.keepLarger(state, at, other[otherAt], other[otherAt + 1])) {
            state[at + HIGH] = other[otherAt + HIGH];
            state[at + LOW] = other[otherAt + LOW];
        }
    }

    @Override
    public void result(long[] state, int at, long rows, VectorBuffer out) {
        if (rows == 0 || state[at + HIGH] == NULL) {
            out.appendNull();
        } else {
            ((IntegerBuffer) out).appendWide(state[at + HIGH], state[at + LOW]);
        }
    }
}
