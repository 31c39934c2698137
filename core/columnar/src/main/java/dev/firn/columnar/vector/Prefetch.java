package dev.firn.columnar.vector;

/** Java has no prefetch instruction. A short loop of plain loads does as well, if their sum is given to this. */
public final class Prefetch {
    /** How many rows to fetch together: few enough that their pages' addresses are still cached when they are used. */
    public static final int ROWS = 128;

    @SuppressWarnings("unused") // Writing it keeps the JIT from dropping the loads.
    private static long sink;

    private Prefetch() {}

    public static void keep(long sumOfLoads) {
        // Nearly never true, so that the cores need not share the field's cache line.
        if (sumOfLoads == Long.MIN_VALUE + 1) {
            sink = sumOfLoads;
        }
    }
}
