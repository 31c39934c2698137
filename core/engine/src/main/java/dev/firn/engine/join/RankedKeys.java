package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.functions.expression.Expr;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An index on one dense integer key, whose id is its rank in a bitmap. */
record RankedKeys(int key, KeyBitmap bitmap, int[] ranks) implements KeyIds {
    private static final long FREE_BITS = 1 << 20;

    /** Even a few rows to compare cost more than hashing, unless their order spares a large table its cache misses. */
    private static final double NEARLY_UNIQUE = 1.2;

    /** Fills {@code ids}, or gives null. Of several keys, one that leaves few rows to compare beats hashing them all. */
    static @Nullable RankedKeys of(JoinShape shape, Batch keys, int[] ids) {
        RankedKeys best = null;
        for (int key = 0; key < shape.keys.size() && (best == null || best.limit() < keys.size()); key++) {
            KeyBitmap bitmap = shape.matchesNulls(key, keys) ? null : KeyBitmap.of(keys.column(key), FREE_BITS);
            RankedKeys candidate = bitmap == null ? null : new RankedKeys(key, bitmap, bitmap.ranks());
            if (candidate != null && (best == null || candidate.limit() > best.limit())) {
                best = candidate;
            }
        }
        if (best == null) {
            return null;
        }
        boolean isOnly = shape.keys.size() == 1;
        boolean isLargeAndSorted =
                keys.size() >= HashedKeys.MIN_ROWS && KeyBitmap.mostlyAscends((LongVector) keys.column(best.key()));
        if (!isOnly && !isLargeAndSorted && keys.size() > best.limit() * NEARLY_UNIQUE) {
            return null;
        }
        best.finder().accept(keys, ids);
        return isOnly || KeyIds.hasFewRowsPerId(ids, best.limit()) ? best : null;
    }

    @Override
    public int limit() {
        return ranks[ranks.length - 1];
    }

    @Override
    public BiConsumer<Batch, int[]> finder() {
        return (keys, ids) -> bitmap.find(keys.column(key), ranks, ids);
    }

    @Override
    public Expr residual(JoinShape shape) {
        return shape.residualWithKeysOtherThan(key);
    }

    @Override
    public long retainedBytes() {
        return bitmap.retainedBytes() + 4L * ranks.length;
    }
}
