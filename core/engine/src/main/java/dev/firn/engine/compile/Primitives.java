package dev.firn.engine.compile;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.IntegerBuffer;

/** The small steps that generated loops call. Truth is a long, 0 or 1, computed without branches where it can be. */
public final class Primitives {
    private Primitives() {}

    public static Bytes bytesAt(byte[] data, int[] offsets, int index) {
        int start = offsets[index];
        return new Bytes(data, start, offsets[index + 1] - start);
    }

    public static long fromOffset(long offset, long base, long step) {
        return base + step * offset;
    }

    public static Int128 wide(long high, long low) {
        return new Int128(high, low);
    }

    public static Int128 widen(long value) {
        return Int128.of(value);
    }

    public static long less(long left, long right) {
        long difference = left - right;
        return (difference ^ ((left ^ right) & (difference ^ left))) >>> 63;
    }

    public static long greater(long value, long other) {
        return less(other, value);
    }

    public static long differ(long left, long right) {
        long difference = left ^ right;
        return (difference | -difference) >>> 63;
    }

    public static long not(long truth) {
        return truth ^ 1;
    }

    public static long and(long left, long right) {
        return left & right;
    }

    public static long or(long left, long right) {
        return left | right;
    }

    public static boolean toBoolean(long truth) {
        return truth != 0;
    }

    public static Long boxLong(long value) {
        return value;
    }

    public static Integer boxInteger(int value) {
        return value;
    }

    public static Boolean boxBoolean(boolean value) {
        return value;
    }

    public static Double boxDouble(double value) {
        return value;
    }

    public static void appendWide(IntegerBuffer out, Int128 value) {
        out.appendWide(value.high(), value.low());
    }

    public static void appendBytes(BytesBuffer out, Bytes value) {
        out.appendBytes(value.array(), value.offset(), value.length());
    }
}
