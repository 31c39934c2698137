package dev.firn.compactor.rewrite;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Holds background work to a small part of one core while the node is answering queries. */
public final class Pace {
    /** Several times what it takes to read or to write a value. */
    private static final long NANOS_PER_VALUE = 150;
    /** Between one client's queries there is time to read far ahead, and the writing of that would slow the next. */
    private static final long GAP_NANOS = 20_000_000;
    /** Opening or writing a file costs about as much as this many values. */
    static final int VALUES_PER_FILE = 5_000;

    static final Pace FULL = new Pace(() -> false);

    private final BooleanSupplier queriesAreRunning;
    private volatile long lastBusy = System.nanoTime() - GAP_NANOS;

    public Pace(BooleanSupplier queriesAreRunning) {
        this.queriesAreRunning = queriesAreRunning;
    }

    /** Waits in proportion to the work. Workers take turns, so that more of them do not make it faster. */
    void spend(long values) {
        long now = System.nanoTime();
        if (queriesAreRunning.getAsBoolean()) {
            lastBusy = now;
        }
        if (now - lastBusy < GAP_NANOS) {
            synchronized (this) {
                LockSupport.parkNanos(values * NANOS_PER_VALUE);
            }
        }
    }
}
