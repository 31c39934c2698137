package dev.firn.engine.scan;

import dev.firn.columnar.encoding.Chunk;
import dev.firn.columnar.encoding.IntegerSet;
import dev.firn.columnar.encoding.RowBitmap;
import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.functions.range.RangeAnalysis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Scans blocks for one worker, in three steps. The mask and the filters that work on the light form thin out a bitmap
 * of the block. Runtime filters, then the other conditions in their order, test the remaining rows a batch at a time.
 * The output columns are read for the rows that pass them all.
 */
final class BlockScanner {
    private final ScanPlan plan;
    private final PartitionReader reader;
    private final List<ConjunctFilter> filters;
    private final List<MeasuredFilter> runtimeFilters = new ArrayList<>();
    private final RowBitmap selected = new RowBitmap();
    private final int[] candidates = new int[Batch.MAX_ROWS];
    private final int[] passed = new int[Batch.MAX_ROWS];
    private final int[] pending = new int[Batch.MAX_ROWS];
    private long[] rowIds = {};

    // Of the current block:
    private final List<ConjunctFilter> undecided = new ArrayList<>();
    private final List<MeasuredFilter> rowByRow = new ArrayList<>();
    private int firstRow;
    private int rowCount;
    private long firstRowId;

    BlockScanner(ScanPlan plan, PartitionReader reader) {
        this.plan = plan;
        this.reader = reader;
        filters = plan.conjuncts.stream()
                .map(conjunct -> new ConjunctFilter(conjunct, plan.places(conjunct.columns())))
                .toList();
        for (RuntimeFilter.OnColumn filter : plan.runtimeFilters) {
            runtimeFilters.add(new MeasuredFilter(
                    filter.filter(), plan.place(filter.column().id())));
        }
    }

    /** Moves to a block of the reader's partition. False when its bounds show that no row can pass. */
    boolean begin(int partition, Directory directory, int block) {
        reader.moveTo(block);
        firstRow = directory.firstRow(block);
        rowCount = directory.rows(block);
        firstRowId = ((long) partition << 32) + firstRow;
        undecided.clear();
        if (!plan.prune) {
            undecided.addAll(filters);
            return true;
        }
        for (MeasuredFilter runtime : runtimeFilters) {
            if (!runtime.filter.mightMatch(bounds(runtime.place))) {
                return false;
            }
        }
        RangeAnalysis analysis = new RangeAnalysis(id -> bounds(plan.place(id)));
        for (ConjunctFilter filter : filters) {
            if (!analysis.mightBeTrue(filter.conjunct.condition())) {
                return false;
            }
            if (!analysis.isAlwaysTrue(filter.conjunct.condition())) {
                undecided.add(filter);
            }
        }
        return true;
    }

    private Bounds bounds(int place) {
        return plan.isRowId(place) ? Bounds.between(firstRowId, firstRowId + rowCount - 1) : reader.bounds(place);
    }

    void scan(Operator out, QueryContext context) {
        selected.fill(rowCount);
        selected.removeAll(reader.deletedRows(firstRow, rowCount));
        undecided.removeIf(filter -> selected.isEmpty() || filter.tryOnChunk(reader, selected));
        applyRuntimeFilters();
        if (plan.prune && !selected.isEmpty()) {
            undecided.forEach(filter -> filter.removeNulls(reader, selected, this::bounds));
        }
        if (undecided.isEmpty() && rowByRow.isEmpty() && selected.isDense()) {

            for (Rows rows = selected.takeSpans(candidates);
                    rows != null && !out.isSatisfied();
                    rows = selected.takeSpans(candidates)) {
                out.accept(read(plan.output, rows));
            }
        } else {
            scanCandidates(out, context);
        }
    }

    /** Applies those that work on the light form, the strictest first, and leaves the others in {@link #rowByRow}. */
    private void applyRuntimeFilters() {
        rowByRow.clear();
        runtimeFilters.sort(Comparator.comparingDouble(MeasuredFilter::passRate));
        for (MeasuredFilter runtime : runtimeFilters) {
            if (selected.isEmpty()) {
                return;
            } else if (!runtime.beginBlock()) {
                removeNullKeys(runtime);
                continue;
            }
            IntegerSet set = plan.isRowId(runtime.place) ? null : runtime.filter.asSet();
            Chunk chunk = set == null ? null : reader.chunk(runtime.place);
            if (set != null && chunk != null && (chunk.holdsLongs() || chunk.holdsReals())) {
                int before = selected.count();
                chunk.keep(set, runtime.filter.wantsNulls(), selected);
                runtime.record(before, selected.count());
            } else {
                rowByRow.add(runtime);
            }
        }
    }

    /** If that is all that a resting filter would do, its join then matches every row, and copies none. */
    private void removeNullKeys(MeasuredFilter runtime) {
        IntegerSet set = plan.isRowId(runtime.place)
                        || runtime.filter.wantsNulls()
                        || !reader.bounds(runtime.place).mayHaveNull()
                ? null
                : runtime.filter.asSet();
        Chunk chunk = set == null ? null : reader.chunk(runtime.place);
        if (set != null && chunk != null && chunk.holdsLongs() && chunk.liesWithin(set)) {
            chunk.removeNulls(selected);
        }
    }

    private void scanCandidates(Operator out, QueryContext context) {

        int waiting = 0;
        for (int count = selected.takeRows(candidates);
                count > 0 && !out.isSatisfied();
                count = selected.takeRows(candidates)) {
            context.checkCancelled();
            int kept = filterCandidates(count);
            if (waiting + kept > pending.length) {
                out.accept(read(plan.output, Rows.listed(pending, waiting)));
                waiting = 0;
            }
            if (waiting == 0 && kept >= pending.length / 2) {
                out.accept(read(plan.output, Rows.listed(candidates, kept)));
            } else {
                System.arraycopy(candidates, 0, pending, waiting, kept);
                waiting += kept;
            }
        }
        if (waiting > 0 && !out.isSatisfied()) {
            out.accept(read(plan.output, Rows.listed(pending, waiting)));
        }
    }

    private int filterCandidates(int candidateCount) {
        int count = candidateCount;
        for (MeasuredFilter runtime : rowByRow) {
            if (count > 0) {
                int passing = runtime.filter.select(read(runtime.place, Rows.listed(candidates, count)), passed);
                runtime.record(count, passing);
                count = keepPassed(count, passing);
            }
        }
        for (ConjunctFilter filter : undecided) {
            if (count > 0) {
                count = keepPassed(count, filter.select(read(filter.places, Rows.listed(candidates, count)), passed));
            }
        }
        return count;
    }

    private int keepPassed(int count, int passing) {
        if (passing < count) {
            for (int index = 0; index < passing; index++) {
                candidates[index] = candidates[passed[index]];
            }
        }
        return passing;
    }

    private Batch read(int[] places, Rows rows) {
        Vector[] vectors = new Vector[places.length];
        for (int index = 0; index < places.length; index++) {
            vectors[index] = read(places[index], rows);
        }
        return new Batch(rows.count(), Arrays.asList(vectors));
    }

    private Vector read(int place, Rows rows) {
        if (!plan.isRowId(place)) {
            return reader.read(place, rows);
        }
        int count = rows.count();
        int[] list = rows.list();
        rowIds = rowIds.length < count ? new long[Batch.MAX_ROWS] : rowIds;
        for (int index = 0; index < count; index++) {
            rowIds[index] = firstRowId + list[index];
        }
        return new LongVector(count, rowIds, null, rowIds[0], rowIds[count - 1]);
    }
}
