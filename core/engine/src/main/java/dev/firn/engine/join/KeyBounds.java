package dev.firn.engine.join;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.sort.RowOrder;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The least and greatest of a build side's values, found when first asked. */
final class KeyBounds {
    /** One worker measures while the rest wait, so a sample of about this many is tried first. */
    private static final int SAMPLED = 1 << 10;

    private static final int MAX_SORTED = 1 << 14;

    private final Vector keys;
    private @Nullable Bounds ofSample;
    private @Nullable Bounds bounds;
    private long @Nullable [] sorted;

    KeyBounds(Vector keys) {
        this.keys = keys;
    }

    /** Whether the values' bounds pass a test that wider bounds would pass too. */
    synchronized boolean pass(Predicate<Bounds> test) {
        ofSample = ofSample == null ? measure(Math.max(1, keys.size() / SAMPLED)) : ofSample;
        if (test.test(ofSample)) {
            return true;
        }
        bounds = bounds == null ? measure(1) : bounds;
        return test.test(bounds);
    }

    /** False only if no value lies within those bounds. Few integers are judged one by one. */
    boolean mayMeet(Bounds other) {
        if (keys instanceof LongVector longs
                && keys.size() <= MAX_SORTED
                && other.fitsLong()
                && other.min() instanceof Int128 min
                && other.max() instanceof Int128 max) {
            long[] values = sorted(longs);
            int place = Arrays.binarySearch(values, min.low());
            return other.mayHaveValue() && (place >= 0 || (~place < values.length && values[~place] <= max.low()));
        }
        return pass(own -> own.intersect(other).mayHaveValue());
    }

    private synchronized long[] sorted(LongVector longs) {
        if (sorted == null) {
            sorted = IntStream.range(0, longs.size())
                    .filter(row -> !longs.isNull(row))
                    .mapToLong(row -> longs.values()[row])
                    .sorted()
                    .toArray();
        }
        return sorted;
    }

    private Bounds measure(int stride) {
        if (stride == 1 && keys instanceof LongVector longs) {
            LongVector measured = LongVector.measure(keys.size(), longs.values(), keys.nulls());
            return Bounds.between(measured.min(), measured.max());
        }
        int least = -1;
        int greatest = -1;
        for (int row = 0; row < keys.size(); row += stride) {
            if (!keys.isNull(row)) {
                least = least < 0 || RowOrder.compareValues(keys, row, keys, least) < 0 ? row : least;
                greatest = greatest < 0 || RowOrder.compareValues(keys, row, keys, greatest) > 0 ? row : greatest;
            }
        }
        return least < 0 ? Bounds.EMPTY : Bounds.of(keys.get(least)).union(Bounds.of(keys.get(greatest)));
    }
}
