package dev.firn.engine.join;

import dev.firn.columnar.encoding.IntegerSet;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.RuntimeFilter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of one key on the build side, as a filter for the other side's scan. It is built when first asked. */
final class JoinFilter implements RuntimeFilter {
    /** Beyond this a Bloom filter misses the cache as the table does, and no longer pays. */
    private static final int MAX_BLOOM_KEYS = 1 << 23;
    /** Even for few keys, clearing this many bits costs less than hashing the rows of a large scan. */
    private static final long FREE_BITS = 1 << 26;

    private final Vector keys;
    private @Nullable KeyBitmap bitmap;
    private @Nullable BloomFilter bloom;
    private Bounds bounds = Bounds.UNKNOWN;
    private volatile boolean built;

    /** {@code bitmap} is that of the keys, if the join's table has one. */
    JoinFilter(Vector keys, @Nullable KeyBitmap bitmap) {
        this.keys = keys;
        this.bitmap = bitmap;
    }

    private void build() {
        if (!built) {
            synchronized (this) {
                if (!built) {
                    bitmap = bitmap != null ? bitmap : KeyBitmap.of(keys, FREE_BITS);
                    if (bitmap == null && keys.size() <= MAX_BLOOM_KEYS) {
                        bloom = new BloomFilter(keys);
                        bounds = bounds(keys);
                    }
                    built = true;
                }
            }
        }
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
        build();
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
        build();
        return bitmap != null || bloom != null;
    }

    @Override
    public int select(Vector values, int[] rowsOut) {
        build();
        return bitmap != null
                ? bitmap.select(values, rowsOut)
                : Objects.requireNonNull(bloom).select(values, rowsOut);
    }

    @Override
    public @Nullable IntegerSet asSet() {
        build();
        return bitmap == null ? null : bitmap.asSet();
    }
}
