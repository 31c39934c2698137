package dev.firn.compactor.rewrite;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Holds background work to a small part of one core while the node is answering queries. */
public final class Pace {
    /** About ten times what it takes to read or to write a value. */
    private static final long NANOS_PER_VALUE = 250;
    /** Opening or writing a file costs about as much as this many values. */
    static final int VALUES_PER_FILE = 5_000;

    static final Pace FULL = new Pace(() -> false);

    private final BooleanSupplier queriesAreRunning;

    public Pace(BooleanSupplier queriesAreRunning) {
        this.queriesAreRunning = queriesAreRunning;
    }

    /** Waits in proportion to the work. Workers take turns, so that more of them do not make it faster. */
    void spend(long values) {
        if (queriesAreRunning.getAsBoolean()) {
            synchronized (this) {
                LockSupport.parkNanos(values * NANOS_PER_VALUE);
            }
        }
    }
}
