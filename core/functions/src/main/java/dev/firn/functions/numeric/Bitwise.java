package dev.firn.functions.numeric;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.SqlFunction;
import java.util.function.IntBinaryOperator;

/** Bitwise functions, on integers in two's complement and on binary values. */
public final class Bitwise {
    private static final int BITS = 128;

    private Bitwise() {}

    @SqlFunction(value = "BITAND|BIT_AND(INTEGER, INTEGER) -> INTEGER", doc = "The bits set in both.")
    @NeverFails
    public static long and(long left, long right) {
        return left & right;
    }

    public static Int128 and(Int128 left, Int128 right) {
        return new Int128(left.high() & right.high(), left.low() & right.low());
    }

    public static Bounds andRange(Bounds left, Bounds right) {
        return orRange(left, right);
    }

    @SqlFunction(value = "BITOR|BIT_OR(INTEGER, INTEGER) -> INTEGER", doc = "The bits set in either.")
    @NeverFails
    public static long or(long left, long right) {
        return left | right;
    }

    public static Int128 or(Int128 left, Int128 right) {
        return new Int128(left.high() | right.high(), left.low() | right.low());
    }

    /** The result is no wider than the wider operand. */
    public static Bounds orRange(Bounds left, Bounds right) {
        Bounds both = left.union(right);
        if (both.fitsLong() && both.min() instanceof Int128 min && both.max() instanceof Int128 max) {
            long largest = (1L << Math.max(min.bitLength(), max.bitLength())) - 1;
            return Bounds.between(min.signum() < 0 ? ~largest : 0, largest);
        }
        return Bounds.UNKNOWN;
    }

    @SqlFunction(value = "BITXOR|BIT_XOR(INTEGER, INTEGER) -> INTEGER", doc = "The bits set in just one.")
    @NeverFails
    public static long xor(long left, long right) {
        return left ^ right;
    }

    public static Int128 xor(Int128 left, Int128 right) {
        return new Int128(left.high() ^ right.high(), left.low() ^ right.low());
    }

    public static Bounds xorRange(Bounds left, Bounds right) {
        return orRange(left, right);
    }

    @SqlFunction(value = "BITNOT|BIT_NOT(INTEGER) -> INTEGER", doc = "Flips every bit.")
    @NeverFails
    @Monotonic
    public static Int128 not(Int128 value) {
        return new Int128(~value.high(), ~value.low());
    }

    @SqlFunction(
            value = "BITSHIFTLEFT|BIT_SHIFTLEFT(INTEGER, bits INTEGER) -> INTEGER",
            doc = "Shifts left. A result of more than 38 digits is an error.")
    public static Int128 shiftLeft(Int128 value, int bits) {
        Int128 shifted = checkShift(bits) == 0
                ? value
                : bits < Long.SIZE
                        ? new Int128((value.high() << bits) | (value.low() >>> -bits), value.low() << bits)
                        : new Int128(bits < BITS ? value.low() << bits : 0, 0);
        return shifted.fitsDigits(DataType.MAX_PRECISION) ? shifted : ExactArithmetic.checked(shifted.toBigInteger());
    }

    @SqlFunction(
            value = "BITSHIFTRIGHT|BIT_SHIFTRIGHT(INTEGER, bits INTEGER) -> INTEGER",
            doc = "Shifts right, keeping the sign.")
    @Monotonic
    public static Int128 shiftRight(Int128 value, int bits) {
        if (checkShift(bits) == 0) {
            return value;
        }
        return bits < Long.SIZE
                ? new Int128(value.high() >> bits, (value.high() << -bits) | (value.low() >>> bits))
                : Int128.of(value.high() >> Math.min(bits - Long.SIZE, Long.SIZE - 1));
    }

    @SqlFunction(value = "GETBIT(INTEGER, position INTEGER) -> NUMBER(1,0)", doc = "One bit, from 0 for the lowest.")
    public static long getBit(Int128 value, int position) {
        return shiftRight(value, position).low() & 1;
    }

    private static int checkShift(int bits) {
        if (bits < 0) {
            throw ErrorCode.BAD_ARGUMENT.error("A count of bits cannot be negative: " + bits);
        }
        return bits;
    }

    @SqlFunction("BITAND|BIT_AND(BINARY, BINARY, pad_side VARCHAR = '') -> BINARY")
    public static Bytes andBinary(Bytes left, Bytes right, Bytes side) {
        return combine(left, right, side, (first, second) -> first & second);
    }

    @SqlFunction("BITOR|BIT_OR(BINARY, BINARY, pad_side VARCHAR = '') -> BINARY")
    public static Bytes orBinary(Bytes left, Bytes right, Bytes side) {
        return combine(left, right, side, (first, second) -> first | second);
    }

    @SqlFunction("BITXOR|BIT_XOR(BINARY, BINARY, pad_side VARCHAR = '') -> BINARY")
    public static Bytes xorBinary(Bytes left, Bytes right, Bytes side) {
        return combine(left, right, side, (first, second) -> first ^ second);
    }

    @SqlFunction("BITNOT|BIT_NOT(BINARY) -> $1")
    @NeverFails
    public static Bytes notBinary(Bytes value) {
        return combine(value, value, Bytes.EMPTY, (first, _) -> ~first);
    }

    @SqlFunction("BITSHIFTLEFT|BIT_SHIFTLEFT(BINARY, bits INTEGER) -> $1")
    public static Bytes shiftLeftBinary(Bytes value, int bits) {
        return shift(value, checkShift(bits));
    }

    @SqlFunction("BITSHIFTRIGHT|BIT_SHIFTRIGHT(BINARY, bits INTEGER) -> $1")
    public static Bytes shiftRightBinary(Bytes value, int bits) {
        return shift(value, -checkShift(bits));
    }

    private static Bytes shift(Bytes value, int bitsLeft) {
        byte[] result = new byte[value.length()];
        for (int index = 0; index < result.length; index++) {
            int from = index + (bitsLeft >> 3);
            int pair = (byteOrZero(value, from) << 8) | byteOrZero(value, from + 1);
            result[index] = (byte) (pair >> (8 - (bitsLeft & 7)));
        }
        return Bytes.of(result);
    }

    private static Bytes combine(Bytes left, Bytes right, Bytes side, IntBinaryOperator operator) {
        byte[] result = new byte[Math.max(left.length(), right.length())];
        boolean padLeft = left.length() != right.length() && side.toString().equalsIgnoreCase("LEFT");
        if (left.length() != right.length() && !padLeft && !side.toString().equalsIgnoreCase("RIGHT")) {
            throw ErrorCode.BAD_ARGUMENT.error("The lengths of two binary values do not match: " + left.length()
                    + " and " + right.length() + ". Name a side to pad, 'LEFT' or 'RIGHT'");
        }
        for (int index = 0; index < result.length; index++) {
            result[index] = (byte) operator.applyAsInt(
                    byteOrZero(left, padLeft ? index - result.length + left.length() : index),
                    byteOrZero(right, padLeft ? index - result.length + right.length() : index));
        }
        return Bytes.of(result);
    }

    private static int byteOrZero(Bytes value, int index) {
        return index >= 0 && index < value.length() ? value.at(index) & 0xFF : 0;
    }
}
