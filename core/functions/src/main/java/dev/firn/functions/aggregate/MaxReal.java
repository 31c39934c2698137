package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Real;

/** MAX of floats. */
public final class MaxReal extends LongExtreme {
    public MaxReal() {
        super(0);
    }

    public static void update(long[] state, int at, double value) {
        offer(state, at, Real.toOrderedBits(value));
    }
}
