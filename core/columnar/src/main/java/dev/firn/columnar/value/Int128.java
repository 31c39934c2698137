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

    public Int128 abs() {
        return high < 0 ? negate() : this;
    }

    /** The quotient, rounded towards zero. */
    public Int128 divide(Int128 divisor) {
        if (!divisor.fitsLong() || divisor.low == Long.MIN_VALUE || high == Long.MIN_VALUE) {
            return of(toBigInteger().divide(divisor.toBigInteger()));
        } else if (fitsLong() && low != Long.MIN_VALUE) {
            return of(low / divisor.low);
        }
        Int128 size = abs();
        long by = Math.abs(divisor.low);
        Int128 quotient = new Int128(size.high / by, divideUnsigned(size.high % by, size.low, by));
        return (high ^ divisor.high) < 0 ? quotient.negate() : quotient;
    }

    /** Long division in two 32-bit digits. {@code upper} is less than the divisor, so the quotient fits 64 bits. */
    private static long divideUnsigned(long upper, long lower, long divisor) {
        int shift = Long.numberOfLeadingZeros(divisor);
        long normal = divisor << shift;
        long top = (upper << shift) | (lower >>> (64 - shift));
        long rest = lower << shift;
        long first = quotientDigit(top, rest >>> 32, normal);
        long remainder = ((top << 32) | (rest >>> 32)) - first * normal;
        return (first << 32) | quotientDigit(remainder, rest & 0xFFFF_FFFFL, normal);
    }

    private static long quotientDigit(long top, long nextDigit, long divisor) {
        long leading = divisor >>> 32;
        long digit = Long.divideUnsigned(top, leading);
        long remainder = top - digit * leading;
        while (remainder >>> 32 == 0
                && (digit >>> 32 != 0
                        || Long.compareUnsigned(digit * (divisor & 0xFFFF_FFFFL), (remainder << 32) | nextDigit) > 0)) {
            digit--;
            remainder += leading;
        }
        return digit;
    }

    /** What {@link #divide} leaves, with the sign of this value. */
    public Int128 remainder(Int128 divisor) {
        return subtract(divide(divisor).multiply(divisor));
    }

    /** The quotient by a positive divisor, rounded down. */
    public Int128 floorDivide(Int128 divisor) {
        return high < 0 ? add(ONE).divide(divisor).subtract(ONE) : divide(divisor);
    }

    /** The quotient, with halves rounded away from zero. */
    public Int128 divideRounded(Int128 divisor) {
        Int128 quotient = divide(divisor);
        Int128 left = subtract(quotient.multiply(divisor)).abs();
        boolean up = compare(left, divisor.abs().subtract(left)) >= 0;
        return up ? quotient.add(of(signum() * (long) divisor.signum())) : quotient;
    }

    /** Whether it has at most that many decimal digits. */
    public boolean fitsDigits(int digits) {
        return high != Long.MIN_VALUE && compare(abs(), POWERS_OF_TEN[digits]) < 0;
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
