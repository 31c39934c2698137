package dev.firn.engine.scan;

import dev.firn.columnar.encoding.Chunk;
import dev.firn.columnar.encoding.IntegerSet;
import dev.firn.columnar.encoding.RowBitmap;
import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.encoding.TextSearch;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.engine.compile.Selector;
import dev.firn.engine.scan.Conjunct.ValueSet;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.pattern.RequiredParts;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One worker's means of applying a {@link Conjunct}. */
final class ConjunctFilter {
    private static final BytesVector NULL_TEXT = new BytesVector(1, new byte[0], new int[2], new boolean[] {true});

    /** Searching a whole chunk pays if at least one row in this many is left, and it rules most of them out. */
    private static final int MAX_ROWS_PER_ROW_LEFT = 4;

    private static final int RESTING_BLOCKS = 15;

    final Conjunct conjunct;
    final int[] places;
    /** The places of the columns in which a NULL fails the condition, whatever the others hold. */
    private final int[] rejectingNull;

    private final boolean readsOneTextColumn;
    private final List<TextSearch.Wanted> required;
    private final RowBitmap candidates = new RowBitmap();
    private int blocksWithoutSearch;
    private @Nullable Selector selector;
    private @Nullable BytesVector dictionary;
    private @Nullable ValueSet passingCodes;

    ConjunctFilter(Conjunct conjunct, int[] places) {
        this.conjunct = conjunct;
        this.places = places;
        rejectingNull = IntStream.range(0, places.length)
                .filter(column -> conjunct.rejectsNullIn(conjunct.columns().get(column)))
                .map(column -> places[column])
                .toArray();
        readsOneTextColumn = conjunct.readsOneTextColumn();
        required = RequiredParts.of(
                conjunct.condition() instanceof Expr.Not(Expr negated) ? negated : conjunct.condition());
    }

    /** Filters the whole block in its light form if it can, and tells whether it did. That never raises an error. */
    boolean tryOnChunk(PartitionReader reader, RowBitmap selected) {
        Chunk chunk = conjunct.set() != null || readsOneTextColumn ? reader.chunk(places[0]) : null;
        if (chunk == null) {
            return false;
        }
        if (!required.isEmpty() && TextSearch.suits(chunk)) {
            return search(chunk, reader, selected);
        }
        BytesVector entries = chunk.dictionary();
        ValueSet set = entries != null
                ? passingCodes(entries)
                : chunk.holdsLongs() || chunk.holdsReals() ? conjunct.set() : null;
        if (set != null) {
            chunk.keep(set.values(), set.includesNull(), selected);
        }
        return set != null;
    }

    /** Spares a condition that is tested row by row the rows that it would only find NULL. */
    void removeNulls(PartitionReader reader, RowBitmap selected, IntFunction<Bounds> bounds) {
        for (int place : rejectingNull) {
            Chunk chunk = bounds.apply(place).mayHaveNull() ? reader.chunk(place) : null;
            if (chunk != null) {
                chunk.removeNulls(selected);
            }
        }
    }

    /** Only rows that hold a required part are read and tested. */
    private boolean search(Chunk chunk, PartitionReader reader, RowBitmap selected) {
        int left = selected.count();
        if (left * MAX_ROWS_PER_ROW_LEFT < chunk.rows() || --blocksWithoutSearch >= 0) {
            return false;
        }
        chunk.removeNulls(selected);
        candidates.copyFrom(selected);
        TextSearch.keep(chunk, required, candidates);
        blocksWithoutSearch = 2 * candidates.count() > left ? RESTING_BLOCKS : 0;
        if (!(conjunct.condition() instanceof Expr.Not)) {
            selected.copyFrom(candidates);
            return false;
        }
        int[] rows = new int[Batch.MAX_ROWS];
        int[] passed = new int[Batch.MAX_ROWS];
        for (int count = candidates.takeRows(rows); count > 0; count = candidates.takeRows(rows)) {
            int passing = select(new Batch(count, List.of(reader.read(places[0], Rows.listed(rows, count)))), passed);
            for (int index = 0, next = 0; index < count; index++) {
                if (next < passing && passed[next] == index) {
                    next++;
                } else {
                    selected.remove(rows[index]);
                }
            }
        }
        return true;
    }

    int select(Batch batch, int[] rowsOut) {
        return selector().select(batch, rowsOut);
    }

    private Selector selector() {
        if (selector == null) {
            selector = new Selector(conjunct.columns(), conjunct.condition());
        }
        return selector;
    }

    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    private @Nullable ValueSet passingCodes(BytesVector entries) {
        if (entries != dictionary) {
            dictionary = entries;
            passingCodes = testEntries(entries);
        }
        return passingCodes;
    }

    /** Null when an entry raises an error: whether a live row holds that entry is then found row by row. */
    private @Nullable ValueSet testEntries(BytesVector entries) {
        long[] codes = selector().selectAmong(entries, conjunct);
        IntegerSet set = codes == null ? null : IntegerSet.of(codes);
        try {
            return set == null ? null : new ValueSet(set, select(new Batch(1, List.of(NULL_TEXT)), new int[1]) == 1);
        } catch (FirnException _) {
            return null;
        }
    }
}
