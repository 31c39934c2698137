package dev.firn.engine.load;

import dev.firn.columnar.error.FirnException;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Makes workers that fail side by side report the error that comes first in the files, since later ones may only follow from it. */
final class EarliestFailure {
    private final TreeSet<Integer> running = new TreeSet<>();
    private int failedMorsel = Integer.MAX_VALUE;
    private @Nullable FirnException failure;

    synchronized void begin(int morsel) {
        running.add(morsel);
    }

    synchronized void end(int morsel) {
        running.remove(morsel);
        notifyAll();
    }

    synchronized void record(int morsel, FirnException error) {
        if (morsel < failedMorsel) {
            failedMorsel = morsel;
            failure = error;
        }
        end(morsel);
    }

    synchronized boolean any() {
        return failure != null;
    }

    /** Waits for the morsels before the earliest failure. Cancellation ends the wait, with the worker's own error. */
    synchronized FirnException earliest(FirnException own) {
        try {
            while (running.lower(failedMorsel) != null) {
                wait();
            }
            return Objects.requireNonNull(failure);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return own;
        }
    }
}
