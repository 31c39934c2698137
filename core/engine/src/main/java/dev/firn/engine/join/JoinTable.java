package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.hash.GroupTable;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Sources;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The build side's rows, found by key. A key has an id: its rank in a bitmap for one dense integer, else its number
 * in a {@link GroupTable}. The rows of id {@code i} are {@code rowsById[starts[i], starts[i + 1])}.
 */
final class JoinTable {
    private static final long FREE_BITS = 1 << 20;
    private static final int MAX_MEAN_ROWS_PER_PARTIAL_KEY = 4;
    private static final int MAX_ROWS_PER_PARTIAL_KEY = 64;
    private static final int MIN_PACKED_ROWS = 16_384;
    private static final int MAX_PACKED_WORDS = 1 << 28;

    final Batch rows;
    /** Null when no key has two rows. */
    final int @Nullable [] starts;

    final int[] rowsById;
    /** For joins that give build rows by whether they matched. Workers only ever set flags, so races are harmless. */
    final boolean[] matched;

    /** The join's residual, and before it the keys that the index leaves out. */
    final Expr residual;

    /** As when the rows came in the order of their keys. */
    private final boolean idsAreRows;

    private final @Nullable Ranked ranked;
    private final GroupTable groups;
    private final BitSet fetchedColumns = new BitSet();
    private @Nullable PackedRows packed;

    /** An index on one of the keys. */
    private record Ranked(int key, KeyBitmap bitmap, int[] ranks) {
        int keyCount() {
            return ranks[ranks.length - 1];
        }
    }

    JoinTable(JoinShape shape, Batch rows, QueryContext context) {
        this.rows = rows;
        Batch keys = Layout.pick(rows, shape.buildKeys);
        groups = new GroupTable(keys.columns().stream().map(Vector::lane).toList());
        matched = new boolean[shape.emitsBuildRows() ? rows.size() : 0];

        int[] ids = new int[rows.size()];
        ranked = rank(shape, keys, ids);
        if (ranked == null) {
            number(keys, ids, context);
            dropNullKeys(shape, keys, ids);
        }
        residual = ranked == null ? shape.residual : shape.residualWithKeysOtherThan(ranked.key());
        Stream.concat(shape.output.stream(), Exprs.columns(residual).stream())
                .filter(shape.build::contains)
                .forEach(column -> fetchedColumns.set(shape.build.position(column.id())));
        int keyCount = ranked != null ? ranked.keyCount() : groups.size();
        idsAreRows = keyCount == 0 || (keyCount == ids.length && countsUp(ids));
        int[] onlyRows = idsAreRows ? new int[0] : onlyRows(ids, keyCount);
        starts = onlyRows != null ? null : new int[keyCount + 1];
        rowsById = onlyRows != null ? onlyRows : sortById(ids, Objects.requireNonNull(starts));
    }

    /** Of several keys, one that leaves only a few rows to compare is quicker than hashing them all. */
    private static @Nullable Ranked rank(JoinShape shape, Batch keys, int[] ids) {
        Ranked best = null;
        for (int key = 0; key < shape.keys.size(); key++) {
            KeyBitmap bitmap = shape.keys.get(key).nullsEqual() ? null : KeyBitmap.of(keys.column(key), FREE_BITS);
            Ranked candidate = bitmap == null ? null : new Ranked(key, bitmap, bitmap.ranks());
            if (candidate != null && (best == null || candidate.keyCount() > best.keyCount())) {
                best = candidate;
            }
        }
        if (best == null) {
            return null;
        }
        best.bitmap().find(keys.column(best.key()), best.ranks(), ids);
        return shape.keys.size() == 1 || hasFewRowsPerKey(ids, best.keyCount()) ? best : null;
    }

    private static boolean hasFewRowsPerKey(int[] ids, int keyCount) {
        if (ids.length > (long) keyCount * MAX_MEAN_ROWS_PER_PARTIAL_KEY) {
            return false;
        }
        byte[] counts = new byte[keyCount];
        for (int id : ids) {
            if (id >= 0 && ++counts[id] > MAX_ROWS_PER_PARTIAL_KEY) {
                return false;
            }
        }
        return true;
    }

    private void number(Batch keys, int[] ids, QueryContext context) {
        groups.expect(keys.size());
        int[] part = new int[Batch.MAX_ROWS];
        int[] done = {0};
        Sources.push(keys, 0, keys.size(), batch -> {
            context.checkCancelled();
            groups.add(batch, part);
            System.arraycopy(part, 0, ids, done[0], batch.size());
            done[0] += batch.size();
        });
    }

    private static void dropNullKeys(JoinShape shape, Batch keys, int[] ids) {
        for (int key = 0; key < shape.keys.size(); key++) {
            boolean[] nulls = keys.column(key).nulls();
            for (int row = 0; nulls != null && !shape.keys.get(key).nullsEqual() && row < ids.length; row++) {
                ids[row] = nulls[row] ? -1 : ids[row];
            }
        }
    }

    private static boolean countsUp(int[] ids) {
        int row = 0;
        while (row < ids.length && ids[row] == row) {
            row++;
        }
        return row == ids.length;
    }

    private static int @Nullable [] onlyRows(int[] ids, int keyCount) {
        int[] rowOfId = new int[keyCount];
        Arrays.fill(rowOfId, -1);
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] >= 0) {
                if (rowOfId[ids[row]] >= 0) {
                    return null;
                }
                rowOfId[ids[row]] = row;
            }
        }
        return rowOfId;
    }

    private static int[] sortById(int[] ids, int[] starts) {
        for (int id : ids) {
            if (id >= 0) {
                starts[id]++;
            }
        }
        for (int id = 1; id < starts.length; id++) {
            starts[id] += starts[id - 1];
        }
        int[] sorted = new int[starts[starts.length - 1]];
        for (int row = ids.length - 1; row >= 0; row--) {
            if (ids[row] >= 0) {
                sorted[--starts[ids[row]]] = row;
            }
        }
        return sorted;
    }

    /** For one worker: gives the id of each row's key, or -1. Where no key has two rows, the id is the row's number. */
    BiConsumer<Batch, int[]> finder() {
        Ranked index = ranked;
        BiConsumer<Batch, int[]> ofKey = index == null
                ? groups.cursor()::find
                : (keys, ids) -> index.bitmap().find(keys.column(index.key()), index.ranks(), ids);
        return starts != null || idsAreRows ? ofKey : ofKey.andThen(this::toRows);
    }

    private void toRows(Batch keys, int[] ids) {
        int[] rowOfId = rowsById;
        for (int row = 0; row < keys.size(); row++) {
            ids[row] = rowOfId[Math.max(0, ids[row])] | (ids[row] >> 31);
        }
    }

    /** Whether rows are fetched at a cost that packing would lower. */
    boolean gainsByPacking() {
        int arrays = fetchedColumns.stream()
                .map(column -> PackedRows.arrays(rows.column(column)))
                .sum();
        return arrays > 1 && rows.size() >= MIN_PACKED_ROWS && (long) rows.size() * arrays <= MAX_PACKED_WORDS;
    }

    PackedRows packed() {
        PackedRows shared = laidOut();
        shared.fill();
        return shared;
    }

    private synchronized PackedRows laidOut() {
        packed = packed == null ? new PackedRows(rows, fetchedColumns) : packed;
        return packed;
    }

    JoinFilter filter(JoinShape shape, int key) {
        return new JoinFilter(
                rows.column(shape.buildKeys[key]), ranked != null && ranked.key() == key ? ranked.bitmap() : null);
    }

    /** Without the rows themselves. */
    long indexBytes() {
        return (gainsByPacking() ? 8L * rows.size() * fetchedColumns.cardinality() : 0)
                + 4L * (rowsById.length + (starts == null ? 0 : starts.length))
                + groups.retainedBytes()
                + (ranked == null ? 0 : ranked.bitmap().retainedBytes() + 4L * ranked.ranks().length);
    }
}
