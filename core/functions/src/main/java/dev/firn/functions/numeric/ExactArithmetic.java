package dev.firn.functions.numeric;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.routine.Divisor;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;

/** Arithmetic on the digits of NUMBERs. A result of more than 38 digits is an error. */
public final class ExactArithmetic {
    private static final int MAX_BITS = 126;
    private static final int BITS_EXACT_AS_REAL = 50;
    private static final long NOT_QUICK = Long.MIN_VALUE;

    private ExactArithmetic() {}

    @Monotonic({0, 1})
    public static long add(long left, long right) {
        return left + right;
    }

    public static Int128 add(Int128 left, Int128 right) {
        return Math.max(left.bitLength(), right.bitLength()) < MAX_BITS
                ? left.add(right)
                : checked(left.toBigInteger().add(right.toBigInteger()));
    }

    @Monotonic({0, 1})
    public static long subtract(long left, long right) {
        return left - right;
    }

    public static Int128 subtract(Int128 left, Int128 right) {
        return add(left, right.negate());
    }

    @NeverFails
    @Monotonic
    public static long negate(long value) {
        return -value;
    }

    public static Int128 negate(Int128 value) {
        return value.negate();
    }

    @Monotonic({0, 1})
    public static long multiply(long left, long right) {
        return left * right;
    }

    public static Int128 multiply(Int128 left, Int128 right) {
        return left.bitLength() + right.bitLength() <= MAX_BITS
                ? left.multiply(right)
                : checked(left.toBigInteger().multiply(right.toBigInteger()));
    }

    /** The product without its last {@code dropped} digits. */
    @Monotonic({0, 1})
    public static Int128 multiplyRounded(Int128 left, Int128 right, int dropped) {
        if (left.bitLength() + right.bitLength() <= MAX_BITS) {
            return left.multiply(right).divideRounded(Int128.powerOfTen(dropped));
        }
        BigDecimal product = new BigDecimal(left.toBigInteger().multiply(right.toBigInteger()), dropped);
        return checked(product.setScale(0, RoundingMode.HALF_UP).unscaledValue());
    }

    /** The dividend times ten to the {@code shift}, over the divisor, rounded. */
    @Monotonic
    public static long divide(long dividend, @Divisor long divisor, int shift) {
        long quotient = quickQuotient(dividend, divisor, shift);
        return quotient != NOT_QUICK
                ? quotient
                : anyQuotient(Int128.of(dividend), Int128.of(divisor), shift).low();
    }

    public static Int128 divide(Int128 dividend, Int128 divisor, int shift) {
        long quotient = dividend.fitsLong() && divisor.fitsLong()
                ? quickQuotient(dividend.low(), divisor.low(), shift)
                : NOT_QUICK;
        return quotient != NOT_QUICK ? Int128.of(quotient) : anyQuotient(dividend, divisor, shift);
    }

    private static long quickQuotient(long dividend, long divisor, int shift) {
        long by = Math.abs(divisor);
        if (shift > 18 || by == 0 || by >>> 60 != 0) {
            return NOT_QUICK;
        }
        long factor = Digits.powerOfTen(shift);
        long sign = ((dividend ^ divisor) >> 63) | 1;
        double scaled = Math.abs((double) dividend) * factor;
        if (scaled < 1L << BITS_EXACT_AS_REAL) {
            // Floats divide sooner, and below this size their quotient's whole part is exact.
            return sign * (long) ((2 * scaled + by) / (2.0 * by));
        }
        // Below 2^112 the estimate leaves less than 2^62, which is right although both products may wrap.
        long estimate = (long) (scaled / by);
        long left = Math.abs(dividend) * factor - estimate * by;
        return estimate >>> 62 != 0 || scaled >= 0x1p112
                ? NOT_QUICK
                : sign * (estimate + Math.floorDiv(2 * left + by, 2 * by));
    }

    private static Int128 anyQuotient(Int128 dividend, Int128 divisor, int shift) {
        if (divisor.signum() == 0) {
            throw divisionByZero();
        } else if (shift <= DataType.MAX_PRECISION && dividend.fitsDigits(DataType.MAX_PRECISION - shift)) {
            return dividend.multiply(Int128.powerOfTen(shift)).divideRounded(divisor);
        }
        return checked(new BigDecimal(dividend.toBigInteger(), -shift)
                .divide(new BigDecimal(divisor.toBigInteger()), 0, RoundingMode.HALF_UP)
                .unscaledValue());
    }

    public static Bounds divideRange(Bounds dividend, Bounds divisor, Bounds shifts) {
        if (!(dividend.min() instanceof Int128 min
                && dividend.max() instanceof Int128 max
                && shifts.onlyValue() instanceof Int128 shift)) {
            return Bounds.UNKNOWN;
        }
        // The quotient is largest for the divisors nearest zero.
        List<Int128> divisors = divisor.min() instanceof Int128 low
                        && divisor.max() instanceof Int128 high
                        && low.signum() * high.signum() > 0
                ? List.of(low, high)
                : List.of(Int128.ONE, Int128.of(-1));
        try {
            Bounds result = Bounds.EMPTY;
            for (Int128 by : divisors) {
                result = result.union(Bounds.of(divide(min, by, (int) shift.low())))
                        .union(Bounds.of(divide(max, by, (int) shift.low())));
            }
            return result;
        } catch (FirnException e) {
            return Bounds.UNKNOWN;
        }
    }

    public static long remainder(long dividend, @Divisor long divisor) {
        if (divisor == 0) {
            throw divisionByZero();
        }
        return dividend % divisor;
    }

    public static Int128 remainder(Int128 dividend, Int128 divisor) {
        if (divisor.signum() == 0) {
            throw divisionByZero();
        }
        return dividend.remainder(divisor);
    }

    public static Bounds remainderRange(Bounds dividend, Bounds divisor) {
        Bounds result = dividend.union(Bounds.of(Int128.ZERO));
        if (divisor.min() instanceof Int128 low && divisor.max() instanceof Int128 high) {
            Int128 largest =
                    Collections.max(List.of(low.abs(), high.abs(), Int128.ONE)).subtract(Int128.ONE);
            return result.intersect(Bounds.between(largest.negate(), largest));
        }
        return result;
    }

    public static Int128 checked(BigInteger digits) {
        if (digits.bitLength() > 127 || !Int128.of(digits).fitsDigits(DataType.MAX_PRECISION)) {
            throw ErrorCode.NUMBER_OUT_OF_RANGE.error(
                    "Number out of representable range: the digits " + digits + " are more than 38");
        }
        return Int128.of(digits);
    }

    static FirnException divisionByZero() {
        return ErrorCode.DIVISION_BY_ZERO.error("Division by zero");
    }
}
