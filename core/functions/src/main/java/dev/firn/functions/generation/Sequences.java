package dev.firn.functions.generation;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;

/** SEQ1 to SEQ8, as functions of the row's number, which the binder supplies. */
public final class Sequences {
    private Sequences() {}

    @SqlFunction(
            value = "SEQ1|SEQ2|SEQ4|SEQ8(row INTEGER, signed INTEGER = 0)",
            doc =
                    "Counts rows from 0. After the largest integer of that many bytes it goes on from 0, or if signed from the smallest.")
    public static Expr resolve(Invocation call) {
        long signed = call.constantInteger(1);
        if (signed != 0 && signed != 1) {
            throw call.invalid("the sign must be 0 or 1");
        }
        int bits = 8 * (call.name().charAt(3) - '0');
        DataType type = DataType.number(Long.toString(largest(bits)).length(), 0);
        return Calls.call(
                Sequences.class, "wrap", type, call.argument(0), Calls.integer(bits), Calls.bool(signed == 1));
    }

    @NeverFails
    public static long wrap(long row, int bits, boolean signed) {
        return signed ? (row << (64 - bits)) >> (64 - bits) : row & largest(bits);
    }

    public static Bounds wrapRange(Bounds row, Bounds bits, Bounds signed) {
        if (!(bits.onlyValue() instanceof Int128 width)) {
            return Bounds.UNKNOWN;
        }
        long largest = largest((int) width.low());
        boolean wraps = !(row.max() instanceof Int128 max) || Int128.compare(max, Int128.of(largest)) > 0;
        return wraps ? Bounds.between(Int128.ZERO.equals(signed.onlyValue()) ? 0 : ~largest, largest) : row;
    }

    private static long largest(int bits) {
        return Long.MAX_VALUE >> (64 - bits);
    }
}
