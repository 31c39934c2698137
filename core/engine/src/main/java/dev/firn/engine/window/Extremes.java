package dev.firn.engine.window;

import dev.firn.columnar.vector.Vector;
import dev.firn.engine.sort.RowOrder;

/** MIN or MAX of text over frames, from a segment tree of row numbers. */
final class Extremes {
    private final Vector values;
    private final boolean largest;

    private Extremes(Vector values, boolean largest) {
        this.values = values;
        this.largest = largest;
    }

    static Vector over(Vector values, boolean largest, Frames frames) {
        return OtherRows.gather(values, new Extremes(values, largest).bestRows(frames));
    }

    private int[] bestRows(Frames frames) {
        int size = frames.starts.length;
        int[] tree = new int[2 * size];
        for (int node = 2 * size - 1; node > 0; node--) {
            tree[node] = node < size
                    ? better(tree[2 * node], tree[2 * node + 1])
                    : values.isNull(node - size) ? OtherRows.NONE : node - size;
        }
        int[] best = new int[size];
        for (int row = 0; row < size; row++) {
            int own = row;
            best[own] = OtherRows.NONE;
            frames.forEachNode(row, node -> best[own] = better(best[own], tree[node]));
        }
        return best;
    }

    private int better(int first, int second) {
        if (first == OtherRows.NONE || second == OtherRows.NONE) {
            return Math.max(first, second);
        }
        return (RowOrder.compareValues(values, first, values, second) > 0) == largest ? first : second;
    }
}
