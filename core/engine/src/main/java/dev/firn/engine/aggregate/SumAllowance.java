package dev.firn.engine.aggregate;

/**
 * Bounds the sizes of all the values that each of an aggregation's sums has added without a check, in whichever table.
 * Within it, no such sums can overflow, however they are merged. Any thread may call it.
 */
public final class SumAllowance {
    private static final double LIMIT = 0x1.fp62;

    private final double[] taken;

    public SumAllowance(int calls) {
        taken = new double[calls];
    }

    synchronized boolean tryTake(int call, double size) {
        boolean fits = taken[call] + size <= LIMIT;
        taken[call] += fits ? size : 0;
        return fits;
    }
}
