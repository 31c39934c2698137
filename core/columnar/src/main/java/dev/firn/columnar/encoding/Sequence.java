package dev.firn.columnar.encoding;

import java.util.Arrays;

/** An integer for each row: either as they are, or one for each run of equal values, with the row where it ends. */
record Sequence(Part values, Part runEnds) {
    boolean hasRuns() {
        return runEnds.count() > 0;
    }

    void read(Rows rows, Widener widener, long[] out) {
        if (hasRuns()) {
            forEachRun(rows, (from, to, value) -> Arrays.fill(out, from, to, value));
        } else {
            widener.read(values, rows, out);
        }
    }

    void read(Rows rows, Widener widener, int[] out) {
        if (hasRuns()) {
            forEachRun(rows, (from, to, value) -> Arrays.fill(out, from, to, (int) value));
        } else {
            widener.read(values, rows, out);
        }
    }

    private interface RunTarget {
        void fill(int from, int to, long value);
    }

    private void forEachRun(Rows rows, RunTarget target) {
        int from = 0;
        for (int run = runOf(rows.first()); from < rows.count(); run++) {
            int to = rows.indexOfFirstAtLeast((int) runEnds.get(run), from);
            target.fill(from, to, values.get(run));
            from = to;
        }
    }

    private int runOf(int row) {
        int low = 0;
        for (int high = runEnds.count() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (runEnds.get(middle) <= row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
