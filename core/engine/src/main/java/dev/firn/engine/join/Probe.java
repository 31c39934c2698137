package dev.firn.engine.join;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.compile.Selector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Relay;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Plan.JoinKind;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One worker's pass of left rows over a join's table. */
final class Probe extends Relay {
    /** What {@code x IN (subquery)} needs to know of the whole build side, of which the table may be a part. */
    record BuildSummary(boolean isEmpty, boolean hasNullKey) {}

    private static final int NO_MATCH = -1;
    private static final int SHORT_RUN = 4;
    private static final int MIN_ROWS_TO_TRY_TOGETHER = 256;
    private static final int[] EVERY_ROW = IntStream.range(0, Batch.MAX_ROWS).toArray();

    private final JoinShape shape;
    private final JoinTable table;
    private final BuildSummary summary;
    private final QueryContext context;
    private final BiConsumer<Batch, int[]> finder;
    private final PairColumns output;
    private final PairColumns residualInput;
    private final @Nullable Selector residual;

    private final RangeSearch.@Nullable Narrower narrower;
    private final int[] ids = new int[Batch.MAX_ROWS];
    private final int[] runEnds = new int[Batch.MAX_ROWS];
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] buildRows = new int[Batch.MAX_ROWS];
    private final int[] passing = new int[Batch.MAX_ROWS];
    private final int[] firstMatches = new int[Batch.MAX_ROWS];
    private final boolean padsProbeRows;
    private final boolean triesEveryPair;

    Probe(JoinShape shape, JoinTable table, BuildSummary summary, QueryContext context, Operator next) {
        super(next);
        this.shape = shape;
        this.table = table;
        this.summary = summary;
        this.context = context;
        padsProbeRows = shape.kind == JoinKind.LEFT || shape.kind == JoinKind.FULL || shape.kind == JoinKind.SINGLE;
        finder = table.finder();
        narrower = table.ranges == null ? null : table.ranges.new Narrower();
        triesEveryPair = shape.keys.isEmpty() && narrower == null && shape.emitsPairs();
        output = new PairColumns(shape, table, shape.output);
        List<Column> read = List.copyOf(Exprs.columns(table.residual));
        residualInput = new PairColumns(shape, table, read);
        residual = table.residual.equals(Expr.TRUE) ? null : new Selector(read, table.residual);
    }

    @Override
    public void accept(Batch batch) {
        finder.accept(Layout.pick(batch, shape.probeKeys), ids);
        if (padsProbeRows && table.starts == null && residual == null && !shape.emitsBuildRows()) {
            next.accept(output.gather(batch, null, ids, batch.size(), null));
            return;
        }
        Arrays.fill(firstMatches, 0, batch.size(), NO_MATCH);
        if (table.starts == null) {
            pairWithOnlyRows(batch);
        } else if (triesEveryPair && residual != null && batch.size() >= MIN_ROWS_TO_TRY_TOGETHER) {
            pairWithEachBuildRow(batch, residual);
        } else {
            pairWithAllRows(batch, table.starts);
        }
        switch (shape.kind) {
            // Every row goes on here, once, so its columns need no copy.
            case LEFT, FULL, SINGLE -> next.accept(output.gather(batch, null, firstMatches, batch.size(), null));
            case ANTI -> emitProbeRows(batch, false);
            case SEMI -> emitProbeRows(batch, true);
            case MARK, NULL_AWARE_MARK -> next.accept(output.gather(batch, null, null, batch.size(), marks(batch)));
            case INNER, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> {}
        }
    }

    private void pairWithOnlyRows(Batch batch) {
        int rows = batch.size();
        int missing = 0;
        for (int row = 0; row < rows; row++) {
            missing |= ids[row];
        }
        int count = rows;
        if (missing >= 0) {
            System.arraycopy(EVERY_ROW, 0, probeRows, 0, rows);
            System.arraycopy(ids, 0, buildRows, 0, rows);
        } else {
            count = 0;
            for (int row = 0; row < rows; row++) {
                int id = ids[row];
                probeRows[count] = row;
                buildRows[count] = id;
                count += ~id >>> 31;
            }
        }
        takePairs(batch, count);
    }

    /** The whole batch meets one build row at a time, so the condition reads its columns as they are. */
    private void pairWithEachBuildRow(Batch batch, Selector condition) {
        int count = 0;
        for (int buildRow = 0; buildRow < table.rows.size() && !next.isSatisfied(); buildRow++) {
            context.checkCancelled();
            Arrays.fill(ids, 0, batch.size(), buildRow);
            int found = condition.select(residualInput.gather(batch, null, ids, batch.size(), null), passing);
            if (count + found > Batch.MAX_ROWS) {
                takeMatches(batch, count);
                count = 0;
            }
            System.arraycopy(passing, 0, probeRows, count, found);
            Arrays.fill(buildRows, count, count + found, buildRow);
            count += found;
        }
        takeMatches(batch, count);
    }

    private void pairWithAllRows(Batch batch, int[] starts) {
        findRuns(batch.size(), starts);
        if (narrower != null) {
            narrower.narrow(batch, ids, runEnds);
        }
        if (shape.emitsPairs() || shape.emitsBuildRows()) {
            pairWithRuns(batch, Integer.MAX_VALUE);
            return;
        }
        // One match settles a probe row, so each round tries more of the runs that have given none.
        int most = residual == null ? 1 : narrower != null ? 2 : SHORT_RUN;
        for (boolean any = true; any; most = Math.min(Batch.MAX_ROWS, SHORT_RUN * most)) {
            pairWithRuns(batch, most);
            any = false;
            for (int row = 0; row < batch.size(); row++) {
                ids[row] = isMatched(row) ? runEnds[row] : ids[row] + Math.min(most, runEnds[row] - ids[row]);
                any |= ids[row] < runEnds[row];
            }
        }
    }

    /** Tries up to that many rows from the start of each run. */
    private void pairWithRuns(Batch batch, int most) {
        boolean oneMatchSettlesKey = !shape.emitsPairs() && shape.emitsBuildRows() && residual == null;
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            int at = ids[row];
            int end = at + Math.clamp(runEnds[row] - at, 0, most);
            if (oneMatchSettlesKey && at < end && table.matched[table.rowAt(at)]) {
                end = at;
            }
            if (end - at <= SHORT_RUN && count + SHORT_RUN < Batch.MAX_ROWS) {
                // Writing too many saves a branch on the run's length, which would often be guessed wrong.
                for (int step = 0; step < SHORT_RUN; step++) {
                    probeRows[count + step] = row;
                    buildRows[count + step] = at + step;
                }
                count += end - at;
                continue;
            }
            for (; at < end; at++) {
                probeRows[count] = row;
                buildRows[count++] = at;
                if (count == Batch.MAX_ROWS) {
                    context.checkCancelled();
                    takePlaces(batch, count);
                    count = 0;
                    if (next.isSatisfied()) {
                        return;
                    }
                }
            }
        }
        takePlaces(batch, count);
    }

    /** Turns each id into the start of its run. In a loop of its own, the cache misses overlap. */
    private void findRuns(int rows, int[] starts) {
        for (int row = 0; row < rows; row++) {
            int id = ids[row];
            runEnds[row] = starts[id + 1];
            ids[row] = starts[id & ~(id >> 31)];
        }
    }

    private void takePlaces(Batch batch, int count) {
        for (int pair = 0; pair < count; pair++) {
            buildRows[pair] = table.rowAt(buildRows[pair]);
        }
        takePairs(batch, count);
    }

    private void takePairs(Batch batch, int candidates) {
        takeMatches(batch, residual == null || candidates == 0 ? candidates : keepPassing(batch, candidates, residual));
    }

    private void takeMatches(Batch batch, int matches) {
        int count = matches;
        if (shape.emitsBuildRows()) {
            for (int pair = 0; pair < count; pair++) {
                // Reading first keeps the cache line shared among the workers.
                if (!table.matched[buildRows[pair]]) {
                    table.matched[buildRows[pair]] = true;
                }
            }
        }
        if (padsProbeRows) {
            count = setFirstMatchesAside(count);
        } else if (!shape.emitsPairs()) {
            for (int pair = 0; pair < count; pair++) {
                firstMatches[probeRows[pair]] = buildRows[pair];
            }
        }
        if (shape.emitsPairs() && count > 0) {
            boolean everyRowOnce = table.starts == null && count == batch.size();
            next.accept(output.gather(batch, everyRowOnce ? null : probeRows, buildRows, count, null));
        }
    }

    /** Gives how many pairs are left. */
    private int setFirstMatchesAside(int count) {
        int further = 0;
        for (int pair = 0; pair < count; pair++) {
            int row = probeRows[pair];
            if (isMatched(row)) {
                probeRows[further] = row;
                buildRows[further++] = buildRows[pair];
            } else {
                firstMatches[row] = buildRows[pair];
            }
        }
        if (further > 0 && shape.kind == JoinKind.SINGLE) {
            throw ErrorCode.SUBQUERY_RETURNED_SEVERAL_ROWS.error("Single-row subquery returns more than one row.");
        }
        return further;
    }

    private boolean isMatched(int row) {
        return firstMatches[row] != NO_MATCH;
    }

    private int keepPassing(Batch batch, int candidates, Selector condition) {
        int count = condition.select(residualInput.gather(batch, probeRows, buildRows, candidates, null), passing);
        for (int pair = 0; pair < count; pair++) {
            probeRows[pair] = probeRows[passing[pair]];
            buildRows[pair] = buildRows[passing[pair]];
        }
        return count;
    }

    private void emitProbeRows(Batch batch, boolean wanted) {
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            probeRows[count] = row;
            count += isMatched(row) == wanted ? 1 : 0;
        }
        if (count > 0) {
            next.accept(output.gather(batch, count == batch.size() ? null : probeRows, null, count, null));
        }
    }

    private Vector marks(Batch batch) {
        long[] values = new long[batch.size()];
        boolean nullAware = shape.kind == JoinKind.NULL_AWARE_MARK && !summary.isEmpty();
        boolean[] nulls = nullAware ? new boolean[batch.size()] : null;
        for (int row = 0; row < batch.size(); row++) {
            values[row] = isMatched(row) ? 1 : 0;
            if (nulls != null) {
                nulls[row] = !isMatched(row)
                        && (summary.hasNullKey()
                                || batch.column(shape.probeKeys[0]).isNull(row));
            }
        }
        return new LongVector(batch.size(), values, nulls, 0, 1);
    }

    /** Gives the build rows in a range that the join's kind wants, once all probing has ended. */
    static void emitBuildRows(JoinShape shape, JoinTable table, int from, int to, Operator out) {
        PairColumns output = new PairColumns(shape, table, shape.output);
        boolean wanted = shape.kind == JoinKind.RIGHT_SEMI;
        int[] rows = new int[Batch.MAX_ROWS];
        for (int row = from; row < to; ) {
            int count = 0;
            for (; row < to && count < rows.length; row++) {
                rows[count] = row;
                count += table.matched[row] == wanted ? 1 : 0;
            }
            if (count > 0) {
                out.accept(output.gather(null, null, rows, count, null));
            }
        }
    }
}
