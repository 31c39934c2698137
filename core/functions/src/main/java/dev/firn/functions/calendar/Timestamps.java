package dev.firn.functions.calendar;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;

/** Takes timestamps apart and puts them together. {@link TypeKind} says what each kind's number means. */
public final class Timestamps {
    public static final long SECOND = 1_000_000_000L;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;
    public static final int SECONDS_PER_DAY = 86_400;

    private static final int OFFSET_BITS = 12;
    private static final int OFFSET_BIAS = 1440;
    private static final Int128 LIMIT = atMidnight(Int128.of(Civil.MAX_DAYS));

    private Timestamps() {}

    public static Int128 of(long seconds, long nanos) {
        return Int128.of(seconds).multiply(Int128.of(SECOND)).add(Int128.of(nanos));
    }

    public static long seconds(Int128 nanos) {
        return nanos.fitsLong()
                ? Math.floorDiv(nanos.low(), SECOND)
                : Ticks.floorDivide(nanos, SECOND).low();
    }

    public static Int128 checked(Int128 nanos) {
        if (Int128.compare(nanos.abs(), LIMIT) > 0) {
            throw Civil.outOfRange();
        }
        return nanos;
    }

    @Monotonic({0, 1})
    public static long add(long nanos, long more) {
        return nanos + more;
    }

    public static Int128 add(Int128 nanos, Int128 more) {
        if (!more.fitsDigits(30)) {
            throw Civil.outOfRange();
        }
        return checked(nanos.add(more));
    }

    @NeverFails
    @Monotonic
    public static long toDate(long wall) {
        return Math.floorDiv(wall, DAY);
    }

    public static long toDate(Int128 wall) {
        return Math.floorDiv(seconds(wall), SECONDS_PER_DAY);
    }

    @NeverFails
    @Monotonic
    public static long atMidnight(long days) {
        return days * DAY;
    }

    public static Int128 atMidnight(Int128 days) {
        return days.multiply(Int128.of(DAY));
    }

    /** Makes a TIMESTAMP_TZ. */
    @NeverFails
    @Monotonic({0, 1})
    public static Int128 withOffset(Int128 instant, long offsetMinutes) {
        return new Int128(
                (instant.high() << OFFSET_BITS) | (instant.low() >>> (Long.SIZE - OFFSET_BITS)),
                (instant.low() << OFFSET_BITS) | (offsetMinutes + OFFSET_BIAS));
    }

    /** The UTC nanoseconds of a TIMESTAMP_TZ. */
    @NeverFails
    @Monotonic
    public static Int128 instant(Int128 zoned) {
        return new Int128(
                zoned.high() >> OFFSET_BITS,
                (zoned.high() << (Long.SIZE - OFFSET_BITS)) | (zoned.low() >>> OFFSET_BITS));
    }

    @NeverFails
    public static long offsetMinutes(Int128 zoned) {
        return (zoned.low() & ((1 << OFFSET_BITS) - 1)) - OFFSET_BIAS;
    }

    public static Bounds offsetMinutesRange(Bounds zoned) {
        return zoned.onlyValue() instanceof Int128 only
                ? Bounds.of(Int128.of(offsetMinutes(only)))
                : Bounds.between(-OFFSET_BIAS, OFFSET_BIAS);
    }

    /** The clock reading of a TIMESTAMP_TZ at its own offset. */
    @NeverFails
    public static Int128 wall(Int128 zoned) {
        return instant(zoned).add(Int128.of(offsetMinutes(zoned) * MINUTE));
    }

    /** The values between the bounds may have any offset, whatever the bounds' own are. */
    public static Bounds wallRange(Bounds zoned) {
        if (zoned.onlyValue() instanceof Int128 only) {
            return Bounds.of(wall(only));
        }
        return zoned.min() instanceof Int128 min && zoned.max() instanceof Int128 max
                ? Bounds.between(
                        instant(min).subtract(Int128.of(DAY)), instant(max).add(Int128.of(DAY)))
                : Bounds.UNKNOWN;
    }
}
