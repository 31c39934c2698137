package dev.firn.functions.routine;

import dev.firn.columnar.error.ErrorCode;

/** Lets cancellation reach a function that can run for long on one row. */
public final class Interruption {
    private Interruption() {}

    public static void check() {
        check(Thread.currentThread());
    }

    /** Fails once the worker has been interrupted, which is how its statement is cancelled or timed out. */
    public static void check(Thread worker) {
        if (worker.isInterrupted()) {
            throw ErrorCode.CANCELLED.error("SQL execution canceled");
        }
    }
}
