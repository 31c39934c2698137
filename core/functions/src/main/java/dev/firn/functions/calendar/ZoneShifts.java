package dev.firn.functions.calendar;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;

/** Moves between instants and clock readings. Neither way keeps order when the clocks change. */
public final class ZoneShifts {
    private ZoneShifts() {}

    @NeverFails
    public static long toWall(long instant, Zone zone) {
        return instant + zone.offsetAt(Math.floorDiv(instant, Timestamps.SECOND)) * Timestamps.SECOND;
    }

    public static Int128 toWall(Int128 instant, Zone zone) {
        return shift(instant, zone.offsetAt(Timestamps.seconds(instant)));
    }

    public static Bounds toWallRange(Bounds instant, Bounds zone) {
        if (instant.min() instanceof Int128 min
                && instant.max() instanceof Int128 max
                && zone.onlyValue() instanceof Bytes name) {
            Zone.Offsets offsets = Zone.of(name).offsetsBetween(Timestamps.seconds(min), Timestamps.seconds(max));
            return Bounds.between(shift(min, offsets.least()), shift(max, offsets.greatest()));
        }
        return Bounds.UNKNOWN;
    }

    @NeverFails
    public static Int128 toInstant(Int128 wall, Zone zone) {
        return shift(wall, -zone.offsetAtWall(Timestamps.seconds(wall)));
    }

    public static Bounds toInstantRange(Bounds wall, Bounds zone) {
        if (wall.min() instanceof Int128 min
                && wall.max() instanceof Int128 max
                && zone.onlyValue() instanceof Bytes name) {
            Zone.Offsets offsets = Zone.of(name)
                    .offsetsBetween(
                            Timestamps.seconds(min) - Timestamps.SECONDS_PER_DAY,
                            Timestamps.seconds(max) + Timestamps.SECONDS_PER_DAY);
            return Bounds.between(shift(min, -offsets.greatest()), shift(max, -offsets.least()));
        }
        return Bounds.UNKNOWN;
    }

    /** The TIMESTAMP_TZ of an instant, with the zone's offset at that time. */
    @NeverFails
    @Monotonic
    public static Int128 inZone(Int128 instant, Zone zone) {
        return Timestamps.withOffset(instant, zone.offsetAt(Timestamps.seconds(instant)) / 60);
    }

    /** The name, once it has proved to be a zone's. The other routines here may then promise not to fail. */
    public static Bytes known(Bytes name, Zone zone) {
        return name;
    }

    private static Int128 shift(Int128 nanos, int seconds) {
        return nanos.add(Int128.of(seconds * Timestamps.SECOND));
    }
}
