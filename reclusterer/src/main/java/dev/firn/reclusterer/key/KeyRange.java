package dev.firn.reclusterer.key;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of the key that a partition may cover, as far as its statistics tell. It goes by the key's expressions up
 * to the first that varies within the partition. Ranges that only touch at an end are apart, since sorting leaves such.
 */
public record KeyRange(List<End> min, List<End> max) {
    /**
     * One end of one expression's range.
     *
     * @param beyond -1 or 1 where nothing bounds it on that side; NULL sorts above all
     */
    public record End(int beyond, @Nullable Value value) implements Comparable<End> {
        private static final End NULL = new End(2, null);

        public static End of(Bounds bounds, @Nullable Value bound, int side) {
            return bounds.mayHaveValue() ? new End(bound == null ? side : 0, bound) : NULL;
        }

        @Override
        public int compareTo(End other) {
            return value == null || other.value == null
                    ? Integer.compare(beyond, other.beyond)
                    : value.compareTo(other.value);
        }
    }

    private static final End BELOW_ALL = new End(-3, null);
    private static final End ABOVE_ALL = new End(3, null);

    /** From the bounds of each expression. */
    public static KeyRange of(List<Bounds> expressions) {
        List<End> min = new ArrayList<>();
        List<End> max = new ArrayList<>();
        for (Bounds bounds : expressions) {
            min.add(End.of(bounds, bounds.min(), -1));
            max.add(bounds.mayHaveNull() ? End.NULL : End.of(bounds, bounds.max(), 1));
            if (min.getLast().compareTo(max.getLast()) != 0) {
                min.add(ABOVE_ALL);
                max.add(BELOW_ALL);
                break;
            }
        }
        return new KeyRange(min, max);
    }

    public static int compare(List<End> left, List<End> right) {
        for (int index = 0; index < Math.min(left.size(), right.size()); index++) {
            int order = left.get(index).compareTo(right.get(index));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    public boolean isConstant() {
        return compare(min, max) == 0;
    }
}
