package dev.firn.sql.plan;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Starts;
import dev.firn.columnar.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives every integer key to one worker, by ranges. NULL counts as the lowest key.
 *
 * @param starts where each zone begins, ascending from the lowest long
 * @param workers of each zone; neighbours differ
 */
public record Zones(long[] starts, int[] workers) {
    public static final int SEVERAL = -1;

    /** Keys beyond 64 bits lie in the first and the last zone. */
    public static long position(@Nullable Value key) {
        if (!(key instanceof Int128 number)) {
            return Long.MIN_VALUE;
        }
        return number.fitsLong() ? number.low() : number.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    public int workerAt(long position) {
        return workers[zoneAt(position)];
    }

    /** The worker of all these positions, or {@link #SEVERAL}. */
    public int workerOfAll(long low, long high) {
        int zone = zoneAt(low);
        return zone == zoneAt(high) ? workers[zone] : SEVERAL;
    }

    /** Whether a key within the bounds can be that worker's. */
    public boolean mayGiveTo(int worker, Bounds keys) {
        int last = keys.max() == null ? workers.length - 1 : zoneAt(position(keys.max()));
        for (int zone = zoneAt(position(keys.min())); keys.mayHaveValue() && zone <= last; zone++) {
            if (workers[zone] == worker) {
                return true;
            }
        }
        return keys.mayHaveNull() && workers[0] == worker;
    }

    private int zoneAt(long position) {
        return Starts.rangeOf(starts, position);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Zones zones
                && Arrays.equals(starts, zones.starts)
                && Arrays.equals(workers, zones.workers);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(starts);
    }
}
