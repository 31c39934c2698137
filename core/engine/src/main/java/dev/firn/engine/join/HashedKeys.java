package dev.firn.engine.join;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Prefetch;
import dev.firn.engine.hash.RowHasher;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Sources;
import dev.firn.functions.expression.Expr;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An index on the hashes of many keys that are not one integer. It holds no keys, so all workers can fill it at once. A key's id
 * is the number of one of its rows.
 */
final class HashedKeys implements KeyIds {
    private static final VarHandle ENTRY = MethodHandles.arrayElementVarHandle(long[].class);

    /** Fewer keys stay in the processor's cache, where numbering them is quicker. */
    private static final int MIN_ROWS = 1 << 17;

    private static final int MAX_ROWS = 1 << 28;

    /** Linear probing, at most half full. An entry is the hash's lower half, then the id plus one. */
    private final long[] table;

    private final int shift;
    private final int rows;

    private HashedKeys(int rows) {
        this.rows = rows;
        table = new long[4 * Integer.highestOneBit(rows)];
        shift = Long.numberOfLeadingZeros(table.length - 1);
    }

    /** Fills {@code ids}, or gives null. */
    static @Nullable HashedKeys of(JoinShape shape, Batch keys, int[] ids, QueryContext context) {
        boolean suits = shape.keys.size() > 1
                || (shape.keys.size() == 1 && keys.column(0).lane() != Lane.INTEGER);
        if (!suits || keys.size() < MIN_ROWS || keys.size() > MAX_ROWS) {
            return null;
        }
        HashedKeys index = new HashedKeys(keys.size());
        Arrays.fill(ids, 0);
        shape.dropNullKeys(keys, ids);
        context.parallel(Math.ceilDiv(keys.size(), Batch.MAX_ROWS), part -> {
            int from = part * Batch.MAX_ROWS;
            int to = Math.min(keys.size(), from + Batch.MAX_ROWS);
            Sources.push(keys, from, to, batch -> index.add(batch, from, ids));
        });
        return KeyIds.hasFewRowsPerId(ids, index.limit()) ? index : null;
    }

    private void add(Batch keys, int firstRow, int[] ids) {
        long[] hashes = new long[keys.size()];
        int[] places = new int[keys.size()];
        locate(keys, hashes, places);
        for (int index = 0; index < keys.size(); index++) {
            int row = firstRow + index;
            if (ids[row] >= 0) {
                ids[row] = enter(places[index], (hashes[index] << 32) | (row + 1));
            }
        }
    }

    /** Gives the id that the entry's hash has from now on. */
    private int enter(int firstPlace, long own) {
        for (int place = firstPlace; ; place = (place + 1) & (table.length - 1)) {
            long entry = (long) ENTRY.getOpaque(table, place);
            if (entry == 0) {
                long other = (long) ENTRY.compareAndExchange(table, place, 0L, own);
                entry = other == 0 ? own : other;
            }
            if ((entry ^ own) >>> 32 == 0) {
                return (int) entry - 1;
            }
        }
    }

    /** Gives each row's hash and first place, and fetches those places in a loop short enough to overlap the misses. */
    private void locate(Batch keys, long[] hashes, int[] places) {
        RowHasher.hash(keys, hashes);
        for (int row = 0; row < keys.size(); row++) {
            // Mixed again, since the rows of a spilled partition agree in the top bits.
            places[row] = (int) (Hashes.of(hashes[row]) >>> shift);
        }
        long fetched = 0;
        for (int row = 0; row < keys.size(); row++) {
            fetched += table[places[row]];
        }
        Prefetch.keep(fetched);
    }

    @Override
    public BiConsumer<Batch, int[]> finder() {
        long[] hashes = new long[Batch.MAX_ROWS];
        return (keys, ids) -> {
            locate(keys, hashes, ids);
            for (int row = 0; row < keys.size(); row++) {
                int place = ids[row];
                while (table[place] != 0 && (int) (table[place] >>> 32) != (int) hashes[row]) {
                    place = (place + 1) & (table.length - 1);
                }
                ids[row] = (int) table[place] - 1;
            }
        };
    }

    @Override
    public int limit() {
        return rows;
    }

    @Override
    public Expr residual(JoinShape shape) {
        return shape.wholeCondition();
    }

    @Override
    public long retainedBytes() {
        return 8L * table.length;
    }
}
