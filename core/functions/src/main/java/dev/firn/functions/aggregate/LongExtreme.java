package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.RealBuffer;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.routine.SlotAggregate;

/** As {@link ExactExtreme}, for longs and for floats as their ordered bits. */
abstract class LongExtreme implements SlotAggregate {
    private final long flip;

    LongExtreme(long flip) {
        this.flip = flip;
    }

    static void offer(long[] state, int at, long value) {
        if (value > largest(state[at])) {
            state[at] = value ^ Long.MIN_VALUE;
        }
    }

    static long largest(long state) {
        return state ^ Long.MIN_VALUE;
    }

    @Override
    public int slots() {
        return 1;
    }

    @Override
    public void merge(long[] state, int at, long[] other, int otherAt) {
        offer(state, at, largest(other[otherAt]));
    }

    @Override
    public void result(long[] state, int at, long rows, VectorBuffer out) {
        if (rows == 0) {
            out.appendNull();
        } else if (out instanceof RealBuffer reals) {
            reals.appendReal(Real.fromOrderedBits(largest(state[at]) ^ flip));
        } else {
            ((IntegerBuffer) out).appendLong(largest(state[at]) ^ flip);
        }
    }
}
