package dev.firn.functions.statistics;

import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.numeric.ExactArithmetic;
import dev.firn.functions.routine.Accumulator;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An exact percentile. It keeps every value, and selects the one or two that it needs without sorting the rest. */
public abstract sealed class Percentile implements Accumulator {
    /** In place of a count of extra digits: the result is one of the values. */
    static final int DISCRETE = -1;

    private static final long OBJECT_BYTES = 160;
    private static final long WIDE_BYTES = 40;

    private final LongBag narrow = new LongBag();
    /** The values beyond 64 bits, which lie either below or above all the others. */
    private final List<Int128> wide = new ArrayList<>();

    private double fraction;
    private boolean descending;
    int extraDigits;

    /** Over NUMBERs, or any other values of the integer lane. */
    public static final class OfExact extends Percentile {
        public void update(Int128 value, double fraction, boolean descending, int extraDigits) {
            configure(fraction, descending, extraDigits);
            add(value);
        }

        @Override
        Value between(Int128 first, Int128 second, BigDecimal part) {
            BigDecimal start = new BigDecimal(first.toBigInteger());
            BigDecimal value = start.add(
                    new BigDecimal(second.toBigInteger()).subtract(start).multiply(part));
            return ExactArithmetic.checked(value.setScale(Math.max(0, extraDigits), RoundingMode.HALF_UP)
                    .unscaledValue());
        }
    }

    /** Over FLOATs, held as integers in the same order. */
    public static final class OfReals extends Percentile {
        public void update(double value, double fraction, boolean descending, int extraDigits) {
            configure(fraction, descending, extraDigits);
            add(Int128.of(Real.toOrderedBits(value)));
        }

        @Override
        Value between(Int128 first, Int128 second, BigDecimal part) {
            double start = Real.fromOrderedBits(first.low());
            double share = part.doubleValue();
            return new Real(
                    first.equals(second) ? start : start * (1 - share) + Real.fromOrderedBits(second.low()) * share);
        }
    }

    abstract Value between(Int128 first, Int128 second, BigDecimal part);

    final void configure(double wanted, boolean fromTop, int digits) {
        fraction = wanted;
        descending = fromTop;
        extraDigits = digits;
    }

    final void add(Int128 value) {
        if (value.fitsLong()) {
            narrow.add(value.low());
        } else {
            wide.add(new Int128(value.high(), value.low()));
        }
    }

    @Override
    public void merge(Accumulator accumulator) {
        if (accumulator instanceof Percentile other && other.narrow.size() + other.wide.size() > 0) {
            configure(other.fraction, other.descending, other.extraDigits);
            narrow.addAll(other.narrow);
            wide.addAll(other.wide);
        }
    }

    @Override
    public @Nullable Value result() {
        long count = narrow.size() + wide.size();
        if (count == 0) {
            return null;
        }
        Collections.sort(wide);
        BigDecimal wanted = BigDecimal.valueOf(fraction);
        BigDecimal position = extraDigits == DISCRETE
                ? wanted.multiply(BigDecimal.valueOf(count))
                        .setScale(0, RoundingMode.CEILING)
                        .subtract(BigDecimal.ONE)
                        .max(BigDecimal.ZERO)
                : wanted.multiply(BigDecimal.valueOf(count - 1));
        long index = position.longValue();
        BigDecimal part = position.subtract(BigDecimal.valueOf(index));
        Int128 first = ranked(descending ? count - 1 - index : index);
        return between(first, part.signum() == 0 ? first : ranked(descending ? count - 2 - index : index + 1), part);
    }

    private Int128 ranked(long rank) {
        int below = -Collections.binarySearch(wide, Int128.ZERO) - 1;
        if (rank < below) {
            return wide.get((int) rank);
        }
        return rank - below < narrow.size()
                ? Int128.of(narrow.ranked(rank - below))
                : wide.get((int) (rank - narrow.size()));
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + narrow.retainedBytes() + wide.size() * WIDE_BYTES;
    }
}
