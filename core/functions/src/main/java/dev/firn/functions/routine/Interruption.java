package dev.firn.functions.routine;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import java.util.function.Supplier;

/** Lets cancellation reach a function that can run for long on one row. */
public final class Interruption {
    private static final ScopedValue<Runnable> OWN_CHECK = ScopedValue.newInstance();

    private Interruption() {}

    /** Runs work on a thread that is never interrupted, such as one that folds constants, with a check of its own. */
    public static <T> T during(Runnable check, Supplier<T> work) {
        return ScopedValue.where(OWN_CHECK, check).call(work::get);
    }

    /** Fails once this thread's statement has been cancelled or has timed out. */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw cancelled();
        } else if (OWN_CHECK.isBound()) {
            OWN_CHECK.get().run();
        }
    }

    private static FirnException cancelled() {
        return ErrorCode.CANCELLED.error("SQL execution canceled");
    }
}
