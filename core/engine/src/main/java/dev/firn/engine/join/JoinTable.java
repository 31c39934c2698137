package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.RuntimeFilter.OnColumn;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The build side's rows, found by key. A key has an id from {@link KeyIds}, and the rows of id {@code i} are its run,
 * {@code rowsById[starts[i], starts[i + 1])}.
 */
final class JoinTable {
    private static final int MIN_PACKED_ROWS = 16_384;
    private static final int MAX_PACKED_WORDS = 1 << 28;

    final Batch rows;
    /** Null when no key has two rows. */
    final int @Nullable [] starts;

    /** Null when the rows came in the order of their ids. */
    private final int @Nullable [] rowsById;
    /** For joins that give build rows by whether they matched. Workers only ever set flags, so races are harmless. */
    final boolean[] matched;

    /** The join's residual, and before it the keys that the index leaves out. */
    final Expr residual;

    final @Nullable RangeSearch ranges;

    private final KeyIds index;

    /** The build side's values in the condition's inequalities. */
    private final Map<Expr, Vector> compared = new HashMap<>();

    private final BitSet fetchedColumns = new BitSet();
    private @Nullable PackedRows packed;

    JoinTable(JoinShape shape, Batch rows, QueryContext context) {
        this.rows = rows;
        Batch keys = Layout.pick(rows, shape.buildKeys);
        matched = new boolean[shape.emitsBuildRows() ? rows.size() : 0];

        int[] ids = new int[rows.size()];
        KeyIds quick = RankedKeys.of(shape, keys, ids);
        quick = quick != null ? quick : HashedKeys.of(shape, keys, ids, context);
        index = quick != null ? quick : NumberedKeys.of(shape, keys, ids, context);
        residual = index.residual(shape);
        Stream.concat(shape.output.stream(), Exprs.columns(residual).stream())
                .filter(shape.build::contains)
                .forEach(column -> fetchedColumns.set(shape.build.position(column.id())));
        int keyCount = index.limit();
        if (keyCount == 0 || (keyCount == ids.length && countsUp(ids, ids.length))) {
            starts = null;
            rowsById = null;
        } else {
            int[] onlyRows = onlyRows(ids, keyCount);
            starts = onlyRows != null ? null : new int[keyCount + 1];
            // A search by inequalities reorders the runs.
            rowsById = starts == null ? onlyRows : IdRuns.sort(ids, starts, !shape.inequalities.isEmpty(), context);
        }
        ranges = starts == null || rowsById == null
                ? null
                : RangeSearch.of(shape, each -> compared(shape, each), starts, rowsById, context);
    }

    private @Nullable Vector compared(JoinShape shape, Inequality inequality) {
        return compared.computeIfAbsent(inequality.build(), _ -> inequality.buildValues(shape, rows));
    }

    static boolean countsUp(int[] numbers, int count) {
        int row = 0;
        while (row < count && numbers[row] == row) {
            row++;
        }
        return row == count;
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

    /** For one worker: gives the id of each row's key, or -1. Where no key has two rows, the id is the row's number. */
    BiConsumer<Batch, int[]> finder() {
        BiConsumer<Batch, int[]> ofKey = index.finder();
        int[] rowOfId = rowsById;
        return starts != null || rowOfId == null
                ? ofKey
                : ofKey.andThen((keys, ids) -> {
                    for (int row = 0; row < keys.size(); row++) {
                        ids[row] = rowOfId[Math.max(0, ids[row])] | (ids[row] >> 31);
                    }
                });
    }

    int rowAt(int placeInRuns) {
        return rowsById == null ? placeInRuns : rowsById[placeInRuns];
    }

    int rowsPerKey() {
        return starts == null ? 1 : starts[starts.length - 1] / (starts.length - 1);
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

    /** What a probe row must satisfy to have a match. */
    List<OnColumn> filters(JoinShape shape) {
        List<OnColumn> filters = new ArrayList<>();
        Batch keys = Layout.pick(rows, shape.buildKeys);
        for (int key = 0; key < shape.keys.size(); key++) {
            if (!shape.matchesNulls(key, keys)) {
                KeyBitmap bitmap = index instanceof RankedKeys ranked && ranked.key() == key ? ranked.bitmap() : null;
                filters.add(new OnColumn(shape.keys.get(key).left(), new JoinFilter(keys.column(key), bitmap)));
            }
        }
        shape.inequalities.forEach(
                each -> each.filter(() -> compared(shape, each)).ifPresent(filters::add));
        return filters;
    }

    /** Without the rows themselves. */
    long indexBytes() {
        return (gainsByPacking() ? 8L * rows.size() * fetchedColumns.cardinality() : 0)
                + 4L * ((rowsById == null ? 0 : rowsById.length) + (starts == null ? 0 : starts.length))
                + index.retainedBytes()
                + compared.entrySet().stream()
                        .filter(each -> !(each.getKey() instanceof Expr.Column))
                        .mapToLong(each -> each.getValue().flatBytes())
                        .sum()
                + (ranges == null ? 0 : ranges.retainedBytes());
    }
}
