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
    private static final int MAX_BLOOM_KEYS = 1 << 20;
    /** Even for few keys, clearing this many bits costs less than hashing the rows of a large scan. */
    private static final long FREE_BITS = 1 << 26;

    private final Vector keys;
    private final KeyBounds bounds;
    private @Nullable KeyBitmap bitmap;
    private @Nullable BloomFilter bloom;
    private volatile boolean built;

    /** {@code bitmap} is that of the keys, if the join's table has one. */
    JoinFilter(Vector keys, @Nullable KeyBitmap bitmap) {
        this.keys = keys;
        bounds = new KeyBounds(keys);
        this.bitmap = bitmap;
    }

    private void build() {
        if (!built) {
            synchronized (this) {
                if (!built) {
                    bitmap = bitmap != null ? bitmap : KeyBitmap.of(keys, FREE_BITS);
                    if (bitmap == null && keys.size() <= MAX_BLOOM_KEYS) {
                        bloom = new BloomFilter(keys);
                    }
                    built = true;
                }
            }
        }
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
        return bounds.mayMeet(other);
    }

    @Override
    public boolean filtersRows() {
        build();
        return bitmap != null || bloom != null;
    }

    @Override
    public int select(Vector values, int[] rowsOut) {
        build();
        if (bitmap != null) {
            return bitmap.select(values, rowsOut);
        }
        return values instanceof LongVector longs && !bounds.mayMeet(Bounds.between(longs.min(), longs.max()))
                ? 0
                : Objects.requireNonNull(bloom).select(values, rowsOut);
    }

    @Override
    public @Nullable IntegerSet asSet() {
        build();
        return bitmap == null ? null : bitmap.asSet();
    }
}
