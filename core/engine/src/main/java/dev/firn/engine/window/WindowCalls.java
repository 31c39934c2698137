package dev.firn.engine.window;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.sort.RowOrder;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.WindowCall;
import dev.firn.sql.plan.WindowFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One worker's means of computing a window's calls. */
final class WindowCalls {
    /** Roughly what frames, ranks and partial aggregates take while a call is computed. */
    static final int WORKING_BYTES_PER_ROW = 96;

    private final QueryContext context;
    private final Window window;
    private final RowOrder order;
    private final Layout layout;
    private final Map<WindowCall, FrameAggregate> aggregates = new HashMap<>();

    /** For the calls that number rows, the number of the next rows' first, where that is in mid-partition. */
    private final Map<WindowCall, Long> firstNumbers = new HashMap<>();

    private long rowsBefore;

    WindowCalls(QueryContext context, Window window, RowOrder order) {
        this.context = context;
        this.window = window;
        this.order = order;
        layout = new Layout(window.input().output());
    }

    SortedRows sortedRows(Batch sorted) {
        return new SortedRows(sorted, layout, order, window.partitionBy().size());
    }

    /** The rows with a further column for each call. */
    Batch addTo(SortedRows rows) {
        List<Vector> result = new ArrayList<>(rows.batch().columns());
        for (WindowCall call : window.calls()) {
            context.checkCancelled();
            result.add(compute(call, rows));
        }
        return new Batch(rows.size(), result);
    }

    /** Says that the next rows will begin with this one of the last, whose results were {@code result}. */
    void resumeAt(int row, SortedRows rows, Batch result) {
        int partitionStart = rows.partitionStart(row);
        rowsBefore = row - partitionStart + (partitionStart == 0 ? rowsBefore : 0);
        int column = rows.batch().columns().size();
        for (WindowCall call : window.calls()) {
            Vector results = result.column(column++);
            if (call.function() instanceof WindowFunction.Ranking
                    || call.function() instanceof WindowFunction.ChangeCount) {
                firstNumbers.put(call, ((LongVector) results).values()[row]);
            }
        }
        aggregates.values().forEach(aggregate -> aggregate.resumeAt(row, row == partitionStart));
    }

    private Vector compute(WindowCall call, SortedRows rows) {
        return switch (call.function()) {
            case WindowFunction.Ranking ranking -> ranks(call, rows).of(ranking);
            case WindowFunction.Ntile(long buckets) -> ranks(call, rows).ntile(buckets);
            case WindowFunction.ChangeCount(Column value) -> ranks(call, rows).changes(rows.column(value));
            case WindowFunction.Shift shift -> OtherRows.shift(shift, rows);
            case WindowFunction.NthValue nth -> OtherRows.nth(nth, rows);
            case WindowFunction.Aggregated(Expr.Aggregate aggregate, WindowFunction.Frame frame) ->
                aggregates
                        .computeIfAbsent(call, _ -> new FrameAggregate(context, aggregate, frame))
                        .over(rows);
        };
    }

    private Ranks ranks(WindowCall call, SortedRows rows) {
        return new Ranks(rows, rowsBefore, firstNumbers.getOrDefault(call, 0L));
    }
}
