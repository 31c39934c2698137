package dev.firn.functions.statistics;

import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.functions.numeric.ExactArithmetic;
import dev.firn.functions.routine.Accumulator;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The variance of NUMBERs, exact to its last digit. Values of up to 40 bits are summed without allocation. */
public final class ExactVariance implements Accumulator {
    private static final long SMALL = 1L << 40;
    /** Sums of this many small values, and of their squares, cannot overflow. */
    private static final long FLUSH_ROWS = 1 << 22;

    private static final long OBJECT_BYTES = 200;

    private long count;
    private long smallSum;
    private long smallSquaresHigh;
    private long smallSquaresLow;
    private BigInteger sum = BigInteger.ZERO;
    private BigInteger squares = BigInteger.ZERO;
    private int shift;
    private boolean sample;

    /** The result is multiplied by ten to the {@code resultShift}. */
    public void update(Int128 value, int resultShift, boolean ofSample) {
        shift = resultShift;
        sample = ofSample;
        long narrow = value.low();
        if (value.fitsLong() && narrow < SMALL && narrow > -SMALL) {
            long low = smallSquaresLow + narrow * narrow;
            smallSquaresHigh +=
                    Math.multiplyHigh(narrow, narrow) + (Long.compareUnsigned(low, smallSquaresLow) < 0 ? 1 : 0);
            smallSquaresLow = low;
            smallSum += narrow;
        } else {
            sum = sum.add(value.toBigInteger());
            squares = squares.add(value.toBigInteger().pow(2));
        }
        if (++count % FLUSH_ROWS == 0) {
            flush();
        }
    }

    private void flush() {
        sum = sum.add(BigInteger.valueOf(smallSum));
        squares = squares.add(new Int128(smallSquaresHigh, smallSquaresLow).toBigInteger());
        smallSum = 0;
        smallSquaresHigh = 0;
        smallSquaresLow = 0;
    }

    @Override
    public void merge(Accumulator accumulator) {
        if (accumulator instanceof ExactVariance other && other.count > 0) {
            flush();
            other.flush();
            count += other.count;
            sum = sum.add(other.sum);
            squares = squares.add(other.squares);
            shift = other.shift;
            sample = other.sample;
        }
    }

    @Override
    public @Nullable Value result() {
        long degrees = sample ? count - 1 : count;
        if (degrees == 0) {
            return null;
        }
        flush();
        BigInteger spread = squares.multiply(BigInteger.valueOf(count)).subtract(sum.pow(2));
        BigDecimal divisor = BigDecimal.valueOf(count).multiply(BigDecimal.valueOf(degrees));
        return ExactArithmetic.checked(new BigDecimal(spread, -shift)
                .divide(divisor, 0, RoundingMode.HALF_UP)
                .unscaledValue());
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES;
    }
}
