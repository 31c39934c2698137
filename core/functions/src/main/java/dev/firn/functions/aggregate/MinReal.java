package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Real;

/** MIN of floats. */
public final class MinReal extends LongExtreme {
    public MinReal() {
        super(-1);
    }

    public static void update(long[] state, int at, double value) {
        offer(state, at, ~Real.toOrderedBits(value));
    }
}
