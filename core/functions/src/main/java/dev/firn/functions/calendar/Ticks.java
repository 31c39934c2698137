package dev.firn.functions.calendar;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.routine.Divisor;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;

/** Whole-number steps on counts of days, months or nanoseconds. Their operands are far too small to overflow. */
public final class Ticks {
    private Ticks() {}

    @NeverFails
    @Monotonic({0, 1})
    public static long add(long ticks, long more) {
        return ticks + more;
    }

    public static Int128 add(Int128 ticks, Int128 more) {
        return ticks.add(more);
    }

    @NeverFails
    @Monotonic({0, 1})
    public static long subtract(long ticks, long fewer) {
        return ticks - fewer;
    }

    public static Int128 subtract(Int128 ticks, Int128 fewer) {
        return ticks.subtract(fewer);
    }

    @NeverFails
    @Monotonic
    public static long floorDivide(long ticks, @Divisor long unit) {
        return Math.floorDiv(ticks, unit);
    }

    public static Int128 floorDivide(Int128 ticks, long unit) {
        return ticks.floorDivide(Int128.of(unit));
    }

    @NeverFails
    @Monotonic
    public static long floorTo(long ticks, @Divisor long unit) {
        return ticks - Math.floorMod(ticks, unit);
    }

    public static Int128 floorTo(Int128 ticks, long unit) {
        return floorDivide(ticks, unit).multiply(Int128.of(unit));
    }

    @NeverFails
    public static long floorModulo(long ticks, @Divisor long unit) {
        return Math.floorMod(ticks, unit);
    }

    public static long floorModulo(Int128 ticks, long unit) {
        return ticks.fitsLong()
                ? floorModulo(ticks.low(), unit)
                : ticks.subtract(floorTo(ticks, unit)).low();
    }

    public static Bounds floorModuloRange(Bounds ticks, Bounds units) {
        if (!(units.onlyValue() instanceof Int128 only)) {
            return Bounds.UNKNOWN;
        }
        long unit = only.low();
        return ticks.min() instanceof Int128 min
                        && ticks.max() instanceof Int128 max
                        && floorDivide(min, unit).equals(floorDivide(max, unit))
                ? Bounds.between(floorModulo(min, unit), floorModulo(max, unit))
                : Bounds.between(0, unit - 1);
    }
}
