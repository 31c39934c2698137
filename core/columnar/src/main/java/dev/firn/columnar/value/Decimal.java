package dev.firn.columnar.value;

import java.math.BigDecimal;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** {@code digits} over ten to the {@code scale}, as the way between floats and exact numbers. */
public record Decimal(long digits, int scale) {
    private static final int FRACTION_BITS = 52;
    private static final int EXPONENT_BIAS = 1023 + FRACTION_BITS;
    /** Floats down to about 2e-10 have no more binary places, and their products below fit 128 bits. */
    private static final int MAX_PLACES = 84;
    /** The gap below a power of two is narrower, which matters once its digits have to be rounded. */
    private static final int MAX_PLACES_OF_POWERS = 72;

    private static final long[] FIVES =
            LongStream.iterate(1, power -> power * 5).limit(27).toArray();
    private static final double[] TENS =
            DoubleStream.iterate(1, power -> power * 10).limit(22).toArray();

    /** The nearest of the shortest decimals that give a finite float again. Its digits may end in zeros. */
    public static Decimal shortest(double value) {
        long bits = Double.doubleToRawLongBits(Math.abs(value));
        int places = EXPONENT_BIAS - (int) (bits >>> FRACTION_BITS);
        long fraction = bits & ((1L << FRACTION_BITS) - 1);
        long digits = 0;
        int scale = 0;
        if (places >= 1 && places <= (fraction == 0 ? MAX_PLACES_OF_POWERS : MAX_PLACES)) {
            // At this scale, neighbouring floats are between 1 and 10 apart. The factor is the logarithm of two.
            scale = ((places * 315_653) >> 20) + 1;
            digits = roundWithinGap(fraction | (1L << FRACTION_BITS), FIVES[scale], places - scale);
        } else if (value != 0) {
            BigDecimal general = BigDecimal.valueOf(Math.abs(value));
            digits = general.unscaledValue().longValue();
            scale = general.scale();
        }
        return new Decimal(value < 0 ? -digits : digits, scale);
    }

    /** Rounds {@code significand * gap / 2^shift} to tens if that moves it by under half a gap, and else to ones. */
    private static long roundWithinGap(long significand, long gap, int shift) {
        long low = significand * gap;
        long whole = (Math.multiplyHigh(significand, gap) << 1 << (63 - shift)) | (low >>> shift);
        long fraction = low & ((1L << shift) - 1);
        long tens = (whole + 5) / 10 * 10;
        long distance = Math.abs(((whole - tens) << shift) + fraction);
        long ones = whole + (((1L << shift) - 2 * fraction - (whole & 1)) >>> 63);
        return 2 * distance < gap ? tens : ones;
    }

    /** The nearest float. */
    public static double toReal(long digits, int scale) {
        double rounded = (double) digits;
        if (scale >= TENS.length || Math.abs(rounded) >= 0x1p62) {
            return BigDecimal.valueOf(digits, scale).doubleValue();
        }
        double quotient = rounded / TENS[scale];
        long lost = digits - (long) rounded;
        // The remainder is exact, and no quotient of such small powers lies nearer to a tie than its share can err.
        return lost == 0 ? quotient : quotient + (Math.fma(-quotient, TENS[scale], rounded) + lost) / TENS[scale];
    }

    public static double toReal(Int128 digits, int scale) {
        return digits.fitsLong()
                ? toReal(digits.low(), scale)
                : new BigDecimal(digits.toBigInteger(), scale).doubleValue();
    }
}
