package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Real;

/** MIN of floats. */
public final class MinReal extends ExactExtreme {
    public MinReal() {
        super(-1);
    }

    public static void update(long[] state, int at, double value) {
        MinExact.update(state, at, Real.toOrderedBits(value));
    }
}
