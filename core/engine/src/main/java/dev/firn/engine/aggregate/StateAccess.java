package dev.firn.engine.aggregate;

import dev.firn.functions.routine.Accumulator;

/** What generated loops call to reach a group's state. */
public final class StateAccess {
    private StateAccess() {}

    public static int start(int group, int stride) {
        return group * stride;
    }

    public static int plus(int start, int offset) {
        return start + offset;
    }

    public static void increment(long[] slots, int at) {
        slots[at]++;
    }

    public static void countIf(long[] slots, int at, boolean condition) {
        slots[at] += condition ? 1 : 0;
    }

    public static long zeroIf(long value, boolean condition) {
        return value & ((condition ? 1 : 0) - 1);
    }

    public static Accumulator accumulator(Accumulator[] accumulators, int group, int stride, int offset) {
        return accumulators[group * stride + offset];
    }
}
