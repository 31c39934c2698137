package dev.firn.engine.window;

import dev.firn.columnar.vector.Vector;
import dev.firn.engine.sort.RowOrder;
import java.util.Arrays;

/** MIN or MAX of text over frames. A partial result is the number of the best row. */
final class Extremes implements Frames.Parts {
    private final Vector values;
    private final boolean largest;
    private final int[] best;

    private Extremes(Vector values, boolean largest, int parts) {
        this.values = values;
        this.largest = largest;
        best = new int[parts];
        Arrays.setAll(best, part -> part < values.size() && !values.isNull(part) ? part : OtherRows.NONE);
    }

    static Vector over(Vector values, boolean largest, Frames frames) {
        int parts = frames.partCount();
        Extremes extremes = new Extremes(values, largest, parts);
        frames.combine(extremes);
        return OtherRows.gather(values, Arrays.copyOfRange(extremes.best, parts - values.size(), parts));
    }

    @Override
    public void copy(int into, int from) {
        best[into] = best[from];
    }

    @Override
    public void merge(int into, int from) {
        best[into] = better(best[into], best[from]);
    }

    private int better(int first, int second) {
        if (first == OtherRows.NONE || second == OtherRows.NONE) {
            return Math.max(first, second);
        }
        return (RowOrder.compareValues(values, first, values, second) > 0) == largest ? first : second;
    }
}
