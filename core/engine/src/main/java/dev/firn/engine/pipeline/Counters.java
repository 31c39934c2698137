package dev.firn.engine.pipeline;

import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** What one operator did. Its counts also go to the query's totals. */
public final class Counters {
    /** The things counted. */
    public enum Counter {
        OUTPUT_ROWS,
        /** Worker time to give those rows, which includes the inputs' time. */
        NANOSECONDS,
        PARTITIONS_SCANNED,
        BYTES_SCANNED,
        BYTES_SCANNED_FROM_CACHE,
        BYTES_WRITTEN,
        BYTES_SPILLED
    }

    private static final int COUNT = Counter.values().length;

    private final AtomicLongArray values = new AtomicLongArray(COUNT);
    private final @Nullable Counters totals;

    public Counters() {
        this(null);
    }

    private Counters(@Nullable Counters totals) {
        this.totals = totals;
    }

    /** Counters for one part of this. */
    public Counters part() {
        return new Counters(this);
    }

    @SuppressWarnings("EnumOrdinal") // The index never leaves this class.
    public void add(Counter counter, long amount) {
        values.addAndGet(counter.ordinal(), amount);
        if (totals != null) {
            totals.add(counter, amount);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    public long get(Counter counter) {
        return values.get(counter.ordinal());
    }
}
