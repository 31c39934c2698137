package dev.firn.functions.aggregate;

import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.routine.Narrowable;

/**
 * The largest 128-bit value seen, after {@code flip} has been XORed in. The state starts at zero, so the sign bit is
 * flipped to make zero the lowest value; flipping every other bit as well turns the largest into the smallest.
 */
abstract class ExactExtreme implements Narrowable {
    private final long flip;

    ExactExtreme(long flip) {
        this.flip = flip;
    }

    /** Says whether it is the largest so far. */
    static boolean offer(long[] state, int at, long high, long low) {
        return keepLarger(state, at, high ^ Long.MIN_VALUE, low);
    }

    /** It asks nothing of the value's sign, which the processor could not guess. */
    static boolean offer(long[] state, int at, long value) {
        long best = state[at + 1];
        return (value > best || state[at] != ((best >> 63) ^ Long.MIN_VALUE)) && offer(state, at, value >> 63, value);
    }

    static boolean keepLarger(long[] state, int at, long high, long low) {
        boolean isLarger = high == state[at]
                ? Long.compareUnsigned(low, state[at + 1]) > 0
                : Long.compareUnsigned(high, state[at]) > 0;
        if (isLarger) {
            state[at] = high;
            state[at + 1] = low;
        }
        return isLarger;
    }

    @Override
    public int slots() {
        return 2;
    }

    @Override
    public void merge(long[] state, int at, long[] other, int otherAt) {
        keepLarger(state, at, other[otherAt], other[otherAt + 1]);
    }

    @Override
    public void mergeNarrow(long[] state, int at, long narrow) {
        offer(state, at, LongExtreme.largest(narrow));
    }

    @Override
    public void result(long[] state, int at, long rows, VectorBuffer out) {
        if (rows == 0) {
            out.appendNull();
        } else {
            ((IntegerBuffer) out).appendWide(state[at] ^ Long.MIN_VALUE ^ flip, state[at + 1] ^ flip);
        }
    }
}
