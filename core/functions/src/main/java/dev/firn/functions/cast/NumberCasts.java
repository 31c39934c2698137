package dev.firn.functions.cast;

import static dev.firn.columnar.type.DataType.LONG_DIGITS;

import dev.firn.columnar.value.Decimal;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The routines that convert between numbers. */
public final class NumberCasts {
    private static final long EXACT_AS_REAL = 1L << 50;

    private NumberCasts() {}

    /** Multiplies a value whose type leaves room for it. */
    @NeverFails
    @Monotonic
    public static long widen(long digits, long factor) {
        return digits * factor;
    }

    public static Int128 widen(Int128 digits, Int128 factor) {
        return digits.multiply(factor);
    }

    @Monotonic
    public static long rescale(long digits, int fromScale, int precision, int scale) {
        int shift = scale - fromScale;
        int room = Math.min(precision, LONG_DIGITS) - shift;
        if (shift >= 0 && room >= 0 && digits < Digits.powerOfTen(room) && digits > -Digits.powerOfTen(room)) {
            return digits * Digits.powerOfTen(shift);
        } else if (shift < 0 && shift >= -LONG_DIGITS) {
            long step = Digits.powerOfTen(-shift);
            long rounded = digits / step + 2 * (digits % step) / step;
            if (Math.abs(rounded) < Digits.powerOfTen(Math.min(precision, LONG_DIGITS))) {
                return rounded;
            }
        }
        return rescale(Int128.of(digits), fromScale, precision, scale).low();
    }

    public static Int128 rescale(Int128 digits, int fromScale, int precision, int scale) {
        int shift = scale - fromScale;
        Int128 rounded = shift < 0 ? digits.divideRounded(Int128.powerOfTen(-shift)) : digits;
        if (!rounded.fitsDigits(precision - Math.max(0, shift))) {
            throw NumberText.outOfRange(NumberText.format(digits, fromScale), precision, scale);
        }
        return shift > 0 ? rounded.multiply(Int128.powerOfTen(shift)) : rounded;
    }

    @NeverFails
    @Monotonic
    public static double toReal(long digits, int scale) {
        return scale == 0 ? (double) digits : Decimal.toReal(digits, scale);
    }

    public static double toReal(Int128 digits, int scale) {
        return Decimal.toReal(digits, scale);
    }

    @Monotonic
    public static Int128 fromReal(double value, int precision, int scale) {
        double scaled = scale <= LONG_DIGITS ? Math.abs(value) * Digits.powerOfTen(scale) : EXACT_AS_REAL;
        long size = Math.round(scaled);
        return scaled < EXACT_AS_REAL && size < Digits.powerOfTen(Math.min(precision, LONG_DIGITS))
                ? Int128.of(value < 0 ? -size : size)
                : fromLargeReal(value, scaled, precision, scale);
    }

    private static Int128 fromLargeReal(double value, double scaled, int precision, int scale) {
        Int128 digits = scaled >= EXACT_AS_REAL && Math.abs(value) < Math.pow(10, precision - scale) * 1.5
                ? Int128.of(BigDecimal.valueOf(value)
                        .setScale(scale, RoundingMode.HALF_UP)
                        .unscaledValue())
                : Int128.powerOfTen(precision);
        if (!digits.fitsDigits(precision)) {
            throw NumberText.outOfRange(NumberText.formatReal(value), precision, scale);
        }
        return digits;
    }
}
