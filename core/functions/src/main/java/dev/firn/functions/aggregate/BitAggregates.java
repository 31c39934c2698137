package dev.firn.functions.aggregate;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.call.Calls;
import dev.firn.functions.digest.RowHash;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.numeric.Bitwise;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.SlotAggregate;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import org.jspecify.annotations.Nullable;

/** Aggregates over the bits of integers, and HASH_AGG. */
public final class BitAggregates {
    private BitAggregates() {}

    /** 128 bits, into which each row is folded. Two states merge as a row does. */
    abstract static class Bits implements SlotAggregate {
        @Override
        public int slots() {
            return 2;
        }

        @Override
        public void result(long[] state, int at, long rows, VectorBuffer out) {
            out.append(rows == 0 ? null : new Int128(state[at], state[at + 1]));
        }
    }

    /** The bits set in any row. */
    public static final class Or extends Bits {
        public static void update(long[] state, int at, Int128 value) {
            state[at] |= value.high();
            state[at + 1] |= value.low();
        }

        @Override
        public void merge(long[] state, int at, long[] other, int otherAt) {
            update(state, at, new Int128(other[otherAt], other[otherAt + 1]));
        }
    }

    /** The bits set in an odd number of rows. */
    public static final class Xor extends Bits {
        public static void update(long[] state, int at, Int128 value) {
            state[at] ^= value.high();
            state[at + 1] ^= value.low();
        }

        @Override
        public void merge(long[] state, int at, long[] other, int otherAt) {
            update(state, at, new Int128(other[otherAt], other[otherAt + 1]));
        }
    }

    @SqlFunction(value = "BITOR_AGG|BITORAGG|BIT_OR_AGG|BIT_ORAGG(INTEGER)", doc = "The bits set in any value.")
    public static Expr or(Invocation call) {
        return call.aggregate(Or.class, DataType.INTEGER, call.argument(0));
    }

    @SqlFunction(value = "BITAND_AGG|BITANDAGG|BIT_AND_AGG|BIT_ANDAGG(INTEGER)", doc = "The bits set in every value.")
    public static Expr and(Invocation call) {
        return not(call.aggregate(Or.class, DataType.INTEGER, not(call.argument(0))));
    }

    private static Expr not(Expr value) {
        return Calls.call(Bitwise.class, "not", DataType.INTEGER, value);
    }

    @SqlFunction(
            value = "BITXOR_AGG|BITXORAGG|BIT_XOR_AGG|BIT_XORAGG(INTEGER)",
            doc = "The bits set in an odd number of values.")
    public static Expr xor(Invocation call) {
        return call.aggregate(Xor.class, DataType.INTEGER, call.argument(0));
    }

    @SqlFunction(value = "HASH_AGG(value...)", doc = "A 64-bit hash of all the rows, NULLs included, in any order.")
    public static Expr hash(Invocation call) {
        Expr sum = call.aggregate(SumExact.class, DataType.INTEGER, RowHash.of(call.arguments(), call.casts()));
        return Calls.call(BitAggregates.class, "lowest64", DataType.number(19, 0), sum);
    }

    @NeverFails
    public static long lowest64(@Nullable Int128 sum) {
        return sum == null ? 0 : sum.low();
    }
}
