package dev.firn.warehouse.fragment;

import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Counters.Counter;

/** What an operator, or a whole statement, has done. */
public record Work(
        long rows,
        long nanoseconds,
        long partitionsScanned,
        long bytesScanned,
        long bytesFromCache,
        long bytesSpilled) {
    public static final Work NONE = new Work(0, 0, 0, 0, 0, 0);

    public static Work of(Counters counters) {
        return new Work(
                counters.get(Counter.OUTPUT_ROWS),
                counters.get(Counter.NANOSECONDS),
                counters.get(Counter.PARTITIONS_SCANNED),
                counters.get(Counter.BYTES_SCANNED),
                counters.get(Counter.BYTES_SCANNED_FROM_CACHE),
                counters.get(Counter.BYTES_SPILLED));
    }

    public Work plus(Work other) {
        return new Work(
                rows + other.rows,
                nanoseconds + other.nanoseconds,
                partitionsScanned + other.partitionsScanned,
                bytesScanned + other.bytesScanned,
                bytesFromCache + other.bytesFromCache,
                bytesSpilled + other.bytesSpilled);
    }

    /** From 0 to 1. */
    public double shareFromCache() {
        return bytesScanned == 0 ? 0 : (double) bytesFromCache / bytesScanned;
    }
}
