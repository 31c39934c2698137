package dev.firn.functions.aggregate;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.routine.Narrowable;
import dev.firn.functions.routine.SlotAggregate;

/** SUM of exact numbers. The sum is {@code high * 2^64 + low} with a signed low, so most additions leave high alone. */
public final class SumExact implements Narrowable {
    private static final Int128 LIMIT = Int128.powerOfTen(DataType.MAX_PRECISION);
    private static final Int128 NEGATIVE_LIMIT = LIMIT.negate();

    public static void update(long[] state, int at, long value) {
        long before = state[at];
        long after = before + value;
        state[at] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            addHigh(state, at, value < 0 ? -1 : 1);
        }
    }

    public static void update(long[] state, int at, Int128 value) {
        update(state, at, value.low());
        addHigh(state, at, value.high() + (value.low() >>> 63));
    }

    private static void addHigh(long[] state, int at, long amount) {
        try {
            state[at + 1] = Math.addExact(state[at + 1], amount);
        } catch (ArithmeticException _) {
            throw overflow();
        }
    }

    @Override
    public int slots() {
        return 2;
    }

    @Override
    public void merge(long[] state, int at, long[] other, int otherAt) {
        update(state, at, other[otherAt]);
        addHigh(state, at, other[otherAt + 1]);
    }

    @Override
    public void result(long[] state, int at, long rows, VectorBuffer out) {
        if (rows == 0) {
            out.appendNull();
        } else if (state[at + 1] == 0) {
            ((IntegerBuffer) out).appendLong(state[at]);
        } else {
            Int128 sum = new Int128(state[at + 1] + (state[at] >> 63), state[at]);
            if (sum.compareTo(LIMIT) >= 0 || sum.compareTo(NEGATIVE_LIMIT) <= 0) {
                throw overflow();
            }
            out.append(sum);
        }
    }

    private static FirnException overflow() {
        return ErrorCode.NUMBER_OUT_OF_RANGE.error("Number out of representable range: the sum needs over 38 digits");
    }

    @Override
    public Class<Narrow> narrow() {
        return Narrow.class;
    }

    @Override
    public void mergeNarrow(long[] state, int at, long narrow) {
        update(state, at, narrow);
    }

    /** For a caller who knows that the sizes of all the values add up to less than 2^63. */
    public static final class Narrow implements SlotAggregate {
        public static void update(long[] state, int at, long value) {
            state[at] += value;
        }

        @Override
        public int slots() {
            return 1;
        }

        @Override
        public void merge(long[] state, int at, long[] other, int otherAt) {
            state[at] += other[otherAt];
        }

        @Override
        public void result(long[] state, int at, long rows, VectorBuffer out) {
            if (rows == 0) {
                out.appendNull();
            } else {
                ((IntegerBuffer) out).appendLong(state[at]);
            }
        }
    }
}
