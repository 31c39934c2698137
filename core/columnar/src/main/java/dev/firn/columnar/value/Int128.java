package dev.firn.columnar.value;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** A signed 128-bit integer. Arithmetic throws {@link ArithmeticException} rather than wrap. */
public record Int128(long high, long low) implements Value {
    public static final Int128 ZERO = of(0);
    public static final Int128 ONE = of(1);

    private static final Int128[] POWERS_OF_TEN = IntStream.rangeClosed(0, 38)
            .mapToObj(exponent -> of(BigInteger.TEN.pow(exponent)))
            .toArray(Int128[]::new);

    public static Int128 of(long value) {
        return new Int128(value >> 63, value);
    }

    public static Int128 of(BigInteger value) {
        return new Int128(value.shiftRight(64).longValueExact(), value.longValue());
    }

    public static Int128 powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    public boolean fitsLong() {
        return high == low >> 63;
    }

    public int signum() {
        return high < 0 ? -1 : (high | low) == 0 ? 0 : 1;
    }

    public Int128 add(Int128 other) {
        long sumLow = low + other.low;
        long sumHigh = high + other.high + (Long.compareUnsigned(sumLow, low) < 0 ? 1 : 0);
        if (((high ^ sumHigh) & (other.high ^ sumHigh)) < 0) {
            throw overflow();
        }
        return new Int128(sumHigh, sumLow);
    }

    public Int128 subtract(Int128 other) {
        long resultHigh = high - other.high - (Long.compareUnsigned(low, other.low) < 0 ? 1 : 0);
        if (((high ^ other.high) & (high ^ resultHigh)) < 0) {
            throw overflow();
        }
        return new Int128(resultHigh, low - other.low);
    }

    public Int128 negate() {
        return ZERO.subtract(this);
    }

    public Int128 multiply(Int128 other) {
        long productHigh = Math.unsignedMultiplyHigh(low, other.low) + high * other.low + low * other.high;
        if (bitLength() + other.bitLength() > 126
                && toBigInteger().multiply(other.toBigInteger()).bitLength() > 127) {
            throw overflow();
        }
        return new Int128(productHigh, low * other.low);
    }

    /** Bits needed apart from the sign, as {@link BigInteger#bitLength} counts them. */
    public int bitLength() {
        long sign = high >> 63;
        return high != sign ? 128 - Long.numberOfLeadingZeros(high ^ sign) : 64 - Long.numberOfLeadingZeros(low ^ sign);
    }

    public BigInteger toBigInteger() {
        return new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }

    public static int compare(Int128 left, Int128 right) {
        return left.high != right.high
                ? Long.compare(left.high, right.high)
                : Long.compareUnsigned(left.low, right.low);
    }

    @Override
    public int compareTo(Value other) {
        return compare(this, (Int128) other);
    }

    @Override
    public String toString() {
        return fitsLong() ? Long.toString(low) : toBigInteger().toString();
    }

    private static ArithmeticException overflow() {
        return new ArithmeticException("128-bit overflow");
    }
}
