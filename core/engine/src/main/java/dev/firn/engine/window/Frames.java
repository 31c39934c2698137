package dev.firn.engine.window;

import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.WindowFunction;
import dev.firn.sql.plan.WindowFunction.Edge;
import java.util.Arrays;
import java.util.List;

/** Each row's frame: from {@code starts[row]} up to but not including {@code ends[row]}. It is empty if they cross. */
final class Frames {
    final int[] starts;
    final int[] ends;

    Frames(WindowFunction.Frame frame, SortedRows rows) {
        starts = edges(frame.start(), false, rows);
        ends = edges(frame.end(), true, rows);
    }

    boolean isEmpty(int row) {
        return starts[row] >= ends[row];
    }

    /** For each frame, how many of its rows have a value in all of the columns. */
    Vector countValues(List<Vector> columns) {
        int[] before = new int[starts.length + 1];
        Arrays.fill(before, 1, before.length, 1);
        for (Vector column : columns) {
            boolean[] nulls = column.nulls();
            for (int row = 0; nulls != null && row < starts.length; row++) {
                before[row + 1] &= nulls[row] ? 0 : 1;
            }
        }
        for (int row = 0; row < starts.length; row++) {
            before[row + 1] += before[row];
        }
        long[] counts = new long[starts.length];
        for (int row = 0; row < counts.length; row++) {
            counts[row] = Math.max(0, before[ends[row]] - before[starts[row]]);
        }
        return new LongVector(counts.length, counts, null, 0, counts.length);
    }

    /** Partial results, by number. The first are those of single rows. */
    interface Parts {
        void copy(int into, int from);

        void merge(int into, int from);
    }

    /** How many parts {@link #combine} uses. The last of them are the frames', in the order of their rows. */
    int partCount() {
        return 3 * starts.length + 1;
    }

    /**
     * A frame is the rows from its start to a pivot, which are totalled backwards once, and a running total of those
     * after it. The pivot moves only when a frame starts beyond it, so a row costs three merges, whatever the frames'
     * width.
     */
    void combine(Parts parts) {
        int size = starts.length;
        int running = 2 * size;
        int first = 0;
        int pivot = 0;
        int end = 0;
        for (int row = 0; row < size; row++) {
            if (isEmpty(row)) {
                continue;
            } else if (starts[row] >= pivot || starts[row] < first || ends[row] < end) {
                first = starts[row];
                pivot = ends[row];
                end = pivot;
                parts.copy(size + pivot - 1, pivot - 1);
                for (int at = pivot - 2; at >= first; at--) {
                    parts.copy(size + at, at);
                    parts.merge(size + at, size + at + 1);
                }
            }
            for (; end < ends[row]; end++) {
                if (end == pivot) {
                    parts.copy(running, end);
                } else {
                    parts.merge(running, end);
                }
            }
            parts.copy(running + 1 + row, size + starts[row]);
            if (end > pivot) {
                parts.merge(running + 1 + row, running);
            }
        }
    }

    static int[] edges(Edge edge, boolean isEnd, SortedRows rows) {
        int[] edges = new int[rows.size()];
        switch (edge) {
            case WindowFunction.Unbounded _ ->
                rows.forEachPartition((from, to) -> Arrays.fill(edges, from, to, isEnd ? to : from));
            case WindowFunction.Rows(long offset) -> {
                long distance = Math.clamp(offset, -rows.size() - 1, rows.size()) + (isEnd ? 1L : 0L);
                rows.forEachPartition((from, to) -> {
                    for (int row = from; row < to; row++) {
                        edges[row] = Math.clamp(row + distance, from, to);
                    }
                });
            }
            case WindowFunction.Peers _ -> {
                boolean[] startsPeers = rows.startsPeers();
                for (int from = 0, to = 1; to <= edges.length; to++) {
                    if (startsPeers[to]) {
                        Arrays.fill(edges, from, to, isEnd ? to : from);
                        from = to;
                    }
                }
            }
            case WindowFunction.KeyLimit(Column limit) -> {
                Vector limits = rows.column(limit);
                rows.forEachPartition((from, to) -> byKey(limits, isEnd ? 1 : 0, rows, from, to, edges));
            }
        }
        return edges;
    }

    /** Finds the first row whose key compares with the limit as {@code beyond} or more, from where the last one was. */
    private static void byKey(Vector limits, int beyond, SortedRows rows, int from, int to, int[] edges) {
        int edge = from;
        for (int row = from; row < to; row++) {
            while (edge < to && rows.compareKey(edge, limits, row) < beyond) {
                edge++;
            }
            // Limits can fall back: a month before noon on 30 March is later than a month before dawn on the 31st.
            while (edge > from && rows.compareKey(edge - 1, limits, row) >= beyond) {
                edge--;
            }
            edges[row] = edge;
        }
    }
}
