package dev.firn.functions.aggregate;

import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.routine.SlotAggregate;

/** COUNT of the rows in which no argument is NULL. The engine counts those for every aggregate, so it has no state. */
public final class CountRows implements SlotAggregate {
    @Override
    public int slots() {
        return 0;
    }

    @Override
    public void merge(long[] state, int at, long[] other, int otherAt) {}

    @Override
    public void result(long[] state, int at, long rows, VectorBuffer out) {
        ((IntegerBuffer) out).appendLong(rows);
    }
}
