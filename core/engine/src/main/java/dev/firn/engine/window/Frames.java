package dev.firn.engine.window;

import dev.firn.columnar.vector.Vector;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.WindowFunction;
import dev.firn.sql.plan.WindowFunction.Edge;
import java.util.Arrays;
import java.util.function.IntConsumer;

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

    /**
     * Visits the nodes of a segment tree that make up a row's frame. Node {@code n} has the children {@code 2n} and {@code 2n + 1}, and the rows are the leaves that follow the inner nodes.
     */
    void forEachNode(int row, IntConsumer visitor) {
        for (int low = starts[row] + starts.length, high = ends[row] + starts.length;
                low < high;
                low >>= 1, high >>= 1) {
            if ((low & 1) == 1) {
                visitor.accept(low++);
            }
            if ((high & 1) == 1) {
                visitor.accept(--high);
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
