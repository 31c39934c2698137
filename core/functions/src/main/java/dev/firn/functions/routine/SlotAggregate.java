package dev.firn.functions.routine;

import dev.firn.columnar.vector.VectorBuffer;

/**
 * An aggregate whose state is a fixed number of longs, all zero at first, so that updates fuse into the scan's loop.
 * The class also has {@code public static void update(long[] state, int at, <arguments>)}, with overloads as a {@link
 * Routine} has them, and a public constructor without parameters. Rows with a NULL argument are skipped.
 */
public interface SlotAggregate {
    int slots();

    void merge(long[] state, int at, long[] other, int otherAt);

    /** Appends the result for a group that was updated with that many rows, perhaps none. */
    void result(long[] state, int at, long rows, VectorBuffer out);
}
