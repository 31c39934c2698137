package dev.firn.functions.aggregate;

import dev.firn.columnar.vector.RealBuffer;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.routine.SlotAggregate;

/** SUM of floats. */
public final class SumReal implements SlotAggregate {
    public static void update(long[] state, int at, double value) {
        state[at] = Double.doubleToRawLongBits(Double.longBitsToDouble(state[at]) + value);
    }

    @Override
    public int slots() {
        return 1;
    }

    @Override
    public void merge(long[] state, int at, long[] other, int otherAt) {
        update(state, at, Double.longBitsToDouble(other[otherAt]));
    }

    @Override
    public void result(long[] state, int at, long rows, VectorBuffer out) {
        if (rows == 0) {
            out.appendNull();
        } else {
            ((RealBuffer) out).appendReal(Double.longBitsToDouble(state[at]));
        }
    }
}
