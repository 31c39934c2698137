package dev.firn.engine.join;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.RuntimeFilter;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** The values of one key on the build side, as a filter for the other side's scan. */
final class JoinFilter implements RuntimeFilter {
    /** Beyond this a Bloom filter misses the cache as the table does, and no longer pays. */
    private static final int MAX_BLOOM_KEYS = 1 << 23;

    private static final long TRIAL_ROWS = 1 << 17;
    private static final double MAX_USEFUL_PASS_RATE = 0.75;

    private final @Nullable KeyBitmap bitmap;
    private final Bounds bounds;
    private final ToIntBiFunction<Vector, int[]> selection;
    private final AtomicLong tested = new AtomicLong();
    private final AtomicLong passed = new AtomicLong();

    private JoinFilter(@Nullable KeyBitmap bitmap, Bounds bounds, ToIntBiFunction<Vector, int[]> selection) {
        this.bitmap = bitmap;
        this.bounds = bounds;
        this.selection = selection;
    }

    /** {@code bitmap} is that of the keys, if they have one. */
    static @Nullable JoinFilter of(Vector keys, @Nullable KeyBitmap bitmap) {
        if (bitmap != null) {
            return new JoinFilter(bitmap, Bounds.UNKNOWN, bitmap::select);
        }
        return keys.size() > MAX_BLOOM_KEYS ? null : new JoinFilter(null, bounds(keys), new BloomFilter(keys)::select);
    }

    private static Bounds bounds(Vector keys) {
        if (keys instanceof LongVector longs) {
            LongVector measured = LongVector.measure(keys.size(), longs.values(), keys.nulls());
            return Bounds.between(measured.min(), measured.max());
        }
        Bounds bounds = Bounds.EMPTY;
        for (int row = 0; row < keys.size(); row++) {
            bounds = bounds.union(Bounds.of(keys.get(row)));
        }
        return bounds;
    }

    @Override
    public boolean mightMatch(Bounds other) {
        if (bitmap != null
                && other.min() instanceof Int128 min
                && other.max() instanceof Int128 max
                && other.fitsLong()) {
            return other.mayHaveValue() && bitmap.mightHaveBetween(min.low(), max.low());
        }
        return bounds.intersect(other).mayHaveValue();
    }

    @Override
    public boolean filtersRows() {
        long rows = tested.get();
        return rows < TRIAL_ROWS || (double) passed.get() < (double) rows * MAX_USEFUL_PASS_RATE;
    }

    @Override
    public int select(Vector values, int[] rowsOut) {
        int count = selection.applyAsInt(values, rowsOut);
        // Once the trial is over, workers stop writing to the shared counts.
        if (tested.get() < TRIAL_ROWS) {
            passed.addAndGet(count);
            tested.addAndGet(values.size());
        }
        return count;
    }
}
