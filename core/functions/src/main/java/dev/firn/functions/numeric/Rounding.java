package dev.firn.functions.numeric;

import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.Locale;
import java.util.stream.IntStream;

/** ROUND, CEIL, FLOOR and TRUNC. */
public final class Rounding {
    /** Doubles this large have no fraction to round. */
    private static final double WHOLE = 0x1p52;

    private static final int MAX_REAL_EXPONENT = 308;

    private Rounding() {}

    /** Which way a value between two steps goes. */
    public enum Mode {
        HALF_AWAY_FROM_ZERO((_, pastHalf, _) -> pastHalf >= 0),
        HALF_TO_EVEN((_, pastHalf, odd) -> pastHalf > 0 || (pastHalf == 0 && odd)),
        CEIL((negative, _, _) -> !negative),
        FLOOR((negative, _, _) -> negative),
        TRUNC((_, _, _) -> false);

        private interface Rule {
            boolean goesAwayFromZero(boolean negative, int pastHalf, boolean odd);
        }

        /** The rule as a bit for each case. Which way a value goes cannot be guessed, so there is no branch on it. */
        private final long verdicts;

        Mode(Rule rule) {
            verdicts = IntStream.range(0, 12)
                    .filter(bit -> rule.goesAwayFromZero((bit & 2) != 0, bit / 4 - 1, (bit & 1) != 0))
                    .mapToLong(bit -> 1L << bit)
                    .sum();
        }

        public static Mode of(Bytes name) {
            return valueOf(name.toString());
        }

        /**
         * 1 if the value goes away from zero, and otherwise 0.
         *
         * @param pastHalf -1, 0 or 1, as the part that is dropped, which is not zero, compares with half a step
         */
        long stepsAway(long sign, long pastHalf, long kept) {
            return (verdicts >>> (4 * (pastHalf + 1) + 2 * (sign >>> 63) + (kept & 1))) & 1;
        }
    }

    @SqlFunction(
            value = "ROUND(NUMBER, scale INTEGER = 0, mode VARCHAR = 'HALF_AWAY_FROM_ZERO')",
            doc = "Rounds to that many fraction digits. The other mode is 'HALF_TO_EVEN'.")
    @SqlFunction("ROUND(FLOAT, scale INTEGER = 0)")
    public static Expr round(Invocation call) {
        String mode =
                call.count() > 2 ? call.constantText(2).toUpperCase(Locale.ROOT) : Mode.HALF_AWAY_FROM_ZERO.name();
        if (!mode.equals(Mode.HALF_AWAY_FROM_ZERO.name()) && !mode.equals(Mode.HALF_TO_EVEN.name())) {
            throw call.invalid("the rounding mode must be 'HALF_AWAY_FROM_ZERO' or 'HALF_TO_EVEN'");
        }
        return resolve(call, Mode.valueOf(mode));
    }

    @SqlFunction(value = "CEIL(NUMBER, scale INTEGER = 0)", doc = "Rounds up.")
    @SqlFunction("CEIL(FLOAT, scale INTEGER = 0)")
    @SqlFunction(value = "FLOOR(NUMBER, scale INTEGER = 0)", doc = "Rounds down.")
    @SqlFunction("FLOOR(FLOAT, scale INTEGER = 0)")
    @SqlFunction(value = "TRUNC|TRUNCATE(NUMBER, scale INTEGER = 0)", doc = "Rounds towards zero.")
    @SqlFunction("TRUNC|TRUNCATE(FLOAT, scale INTEGER = 0)")
    public static Expr directed(Invocation call) {
        return resolve(call, call.name().startsWith("TRUNC") ? Mode.TRUNC : Mode.valueOf(call.name()));
    }

    private static Expr resolve(Invocation call, Mode mode) {
        DataType from = call.type(0);
        Expr modeName = Calls.text(mode.name());
        if (from.kind() == TypeKind.FLOAT) {
            return call(Rounding.class, "roundReal", from, call.argument(0), call.argument(1), modeName);
        }
        int scale = from.scale();
        if (call.argument(1) instanceof Expr.Literal(Int128 wanted, DataType _) && wanted.fitsLong()) {
            if (wanted.low() >= scale) {
                return call.argument(0);
            }
            scale = (int) Math.max(0, wanted.low());
        }
        DataType type = Arithmetic.type(from.precision() - from.scale() + 1, scale);
        return call(
                Rounding.class,
                "roundExact",
                type,
                call.argument(0),
                integer(from.scale()),
                call.argument(1),
                integer(scale),
                modeName);
    }

    /** Rounds to {@code wanted} fraction digits, and gives the result with {@code resultScale} of them. */
    @Monotonic
    public static long roundExact(long digits, int scale, int wanted, int resultScale, Mode mode) {
        long dropped = (long) scale - wanted;
        if (dropped <= 0 || dropped > 18) {
            return roundExact(Int128.of(digits), scale, wanted, resultScale, mode)
                    .low();
        }
        long step = Digits.powerOfTen((int) dropped);
        long kept = digits / step;
        long rest = Math.abs(digits - kept * step);
        kept += mode.stepsAway(digits, Long.signum(2 * rest - step), kept) * Long.signum(digits) * Long.signum(rest);
        return kept * Digits.powerOfTen(resultScale - wanted);
    }

    public static Int128 roundExact(Int128 digits, int scale, int wanted, int resultScale, Mode mode) {
        long dropped = (long) scale - wanted;
        if (dropped <= 0) {
            return digits;
        }
        Int128 step = Int128.powerOfTen((int) Math.min(dropped, DataType.MAX_PRECISION));
        Int128 kept = digits.divide(step);
        Int128 rest = digits.subtract(kept.multiply(step)).abs();
        int pastHalf = dropped > DataType.MAX_PRECISION ? -1 : Int128.compare(rest, step.subtract(rest));
        if (rest.signum() != 0 && mode.stepsAway(digits.high(), Integer.signum(pastHalf), kept.low()) == 1) {
            kept = kept.add(Int128.of(digits.signum()));
        }
        int zeros = (int) Math.min((long) resultScale - wanted, DataType.MAX_PRECISION);
        return ExactArithmetic.multiply(kept, Int128.powerOfTen(zeros));
    }

    public static double roundReal(double value, int scale, Mode mode) {
        if (scale == 0 && (mode == Mode.FLOOR || mode == Mode.CEIL)) {
            return mode == Mode.FLOOR ? Math.floor(value) : Math.ceil(value);
        }
        double factor = factor(scale);
        double scaled = Math.abs(scale < 0 ? value / factor : value * factor);
        if (scaled >= WHOLE || Double.isNaN(scaled)) {
            return value;
        }
        double kept = Math.floor(scaled);
        long pastHalf = Double.doubleToRawLongBits(scaled - kept - 0.5);
        kept += (double) (mode.stepsAway(Double.doubleToRawLongBits(value), Long.signum(pastHalf), (long) kept)
                & Long.signum(Double.doubleToRawLongBits(scaled - kept)));
        return Math.copySign(scale < 0 ? kept * factor : kept / factor, value);
    }

    public static Bounds roundRealRange(Bounds value, Bounds scales, Bounds modes) {
        if (value.min() instanceof Real(double min)
                && value.max() instanceof Real(double max)
                && scales.onlyValue() instanceof Int128 only
                && only.fitsDigits(1)
                && modes.onlyValue() instanceof Bytes name) {
            int scale = (int) only.low();
            if (Math.max(Math.abs(min), Math.abs(max)) * factor(scale) < WHOLE) {
                return Bounds.between(
                        new Real(roundReal(min, scale, Mode.of(name))), new Real(roundReal(max, scale, Mode.of(name))));
            }
        }
        return Bounds.UNKNOWN;
    }

    private static double factor(int scale) {
        long size = Math.abs((long) scale);
        return size <= 18
                ? (double) Digits.powerOfTen((int) size)
                : Math.pow(10, (double) Math.min(size, MAX_REAL_EXPONENT));
    }
}
