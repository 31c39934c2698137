package dev.firn.engine.scan;

import dev.firn.engine.pipeline.RuntimeFilter;

/** A runtime filter, and how much it has let through lately. One that rejects little rests for some blocks. */
final class MeasuredFilter {
    private static final double MAX_USEFUL_PASS_RATE = 0.8;
    private static final int RESTING_BLOCKS = 15;

    final RuntimeFilter filter;
    final int place;
    private long tested;
    private long passed;
    private double passRate;
    private int resting;

    MeasuredFilter(RuntimeFilter filter, int place) {
        this.filter = filter;
        this.place = place;
    }

    /** Whether to apply it to the next block. */
    boolean beginBlock() {
        if (tested > 0) {
            passRate = (double) passed / (double) tested;
            resting = passRate > MAX_USEFUL_PASS_RATE ? RESTING_BLOCKS : 0;
            tested = 0;
            passed = 0;
        }
        resting = Math.max(-1, resting - 1);
        return resting < 0 && filter.filtersRows();
    }

    void record(int rows, int passing) {
        tested += rows;
        passed += passing;
    }

    double passRate() {
        return tested > 0 ? (double) passed / (double) tested : passRate;
    }
}
