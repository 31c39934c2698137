package dev.firn.engine.join;

import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Prefetch;
import dev.firn.engine.hash.PackedKeys;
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
 * An index on many keys that all workers can fill at once, since it holds only a tag for each. That is the key itself if
 * it is integers that fit, and otherwise its hash. A key's id is the number of one of its rows.
 */
final class HashedKeys implements KeyIds {
    private static final VarHandle ENTRY = MethodHandles.arrayElementVarHandle(long[].class);

    /** Fewer keys stay in the processor's cache, where numbering them is quicker. */
    static final int MIN_ROWS = 1 << 17;

    private static final int MIN_TEXTS = 1 << 16;
    private static final int MAX_ROWS = 1 << 28;

    /** Linear probing, at most half full. An entry is the tag, then the id plus one. */
    private final long[] table;

    private final int shift;
    private final int rows;
    private final int idBits;
    private final @Nullable PackedKeys exact;
    private final @Nullable KeyTexts texts;
    private volatile boolean textsCollide;

    private HashedKeys(Batch keys, @Nullable DictionaryVector onlyText) {
        texts = onlyText == null ? null : new KeyTexts(onlyText);
        rows = keys.size();
        table = new long[4 * Integer.highestOneBit(rows)];
        shift = Long.numberOfLeadingZeros(table.length - 1);
        idBits = Integer.SIZE - Integer.numberOfLeadingZeros(rows);
        exact = PackedKeys.around(keys, Long.SIZE - 1 - idBits);
    }

    /** Fills {@code ids}, or gives null. */
    static @Nullable HashedKeys of(JoinShape shape, Batch keys, int[] ids, QueryContext context) {
        DictionaryVector onlyText = shape.keys.size() == 1
                        && keys.column(0) instanceof DictionaryVector text
                        && !shape.matchesNulls(0, keys)
                ? text
                : null;
        boolean suits = onlyText == null
                ? !shape.keys.isEmpty() && keys.size() >= MIN_ROWS
                : keys.size() >= MIN_TEXTS
                        && KeyIds.mayHaveFewRowsPerId(
                                keys.size(), onlyText.dictionary().size());
        if (!suits || keys.size() > MAX_ROWS) {
            return null;
        }
        HashedKeys index = new HashedKeys(keys, onlyText);
        Arrays.fill(ids, 0);
        shape.dropNullKeys(keys, ids);
        context.parallel(Math.ceilDiv(keys.size(), Batch.MAX_ROWS), part -> {
            int from = part * Batch.MAX_ROWS;
            int to = Math.min(keys.size(), from + Batch.MAX_ROWS);
            Sources.push(keys, from, to, batch -> index.add(batch, from, ids));
        });
        // Even exact tags must be few to an id, since the table reckons its rows per key from the limit.
        return !index.textsCollide && KeyIds.hasFewRowsPerId(ids, index.limit()) ? index : null;
    }

    private void add(Batch keys, int firstRow, int[] ids) {
        long[] tags = new long[keys.size()];
        int[] places = new int[keys.size()];
        tagger().accept(keys, tags);
        locate(keys.size(), tags, places);
        // Atomic writes would take their cache misses one at a time.
        long fetched = 0;
        for (int place : places) {
            fetched += table[place];
        }
        Prefetch.keep(fetched);
        for (int index = 0; index < keys.size(); index++) {
            int row = firstRow + index;
            if (ids[row] >= 0) {
                ids[row] = enter(places[index], (tags[index] << idBits) | (row + 1));
                if (ids[row] != row && texts != null && !texts.areEqual(row, ids[row])) {
                    textsCollide = true;
                }
            }
        }
    }

    private BiConsumer<Batch, long[]> tagger() {
        return exact == null ? RowHasher::hash : exact.packer();
    }

    /** Gives the id that the entry's tag has from now on. */
    private int enter(int firstPlace, long own) {
        for (int place = firstPlace; ; place = (place + 1) & (table.length - 1)) {
            long entry = (long) ENTRY.getOpaque(table, place);
            if (entry == 0) {
                long other = (long) ENTRY.compareAndExchange(table, place, 0L, own);
                entry = other == 0 ? own : other;
            }
            if ((entry ^ own) >>> idBits == 0) {
                return idIn(entry);
            }
        }
    }

    private int idIn(long entry) {
        return ((int) entry & ((1 << idBits) - 1)) - 1;
    }

    /** Gives each row's first place. */
    private void locate(int count, long[] tags, int[] places) {
        for (int row = 0; row < count; row++) {
            // A hash is mixed again, since the rows of a spilled partition agree in the top bits.
            places[row] = (int) (Hashes.of(tags[row]) >>> shift);
        }
    }

    @Override
    public BiConsumer<Batch, int[]> finder() {
        BiConsumer<Batch, long[]> tagger = tagger();
        long[] tags = new long[Batch.MAX_ROWS];
        return (keys, ids) -> {
            tagger.accept(keys, tags);
            locate(keys.size(), tags, ids);
            for (int row = 0; row < keys.size(); row++) {
                int place = ids[row];
                long wanted = tags[row] << idBits;
                while (table[place] != 0 && (table[place] ^ wanted) >>> idBits != 0) {
                    place = (place + 1) & (table.length - 1);
                }
                ids[row] = idIn(table[place]);
            }
            if (texts != null) {
                texts.confirm(keys.column(0), ids);
            }
        };
    }

    @Override
    public int limit() {
        return rows;
    }

    @Override
    public Expr residual(JoinShape shape) {
        return exact == null && texts == null ? shape.wholeCondition() : shape.residual;
    }

    @Override
    public long retainedBytes() {
        return 8L * table.length + (texts == null ? 0 : texts.retainedBytes());
    }
}
