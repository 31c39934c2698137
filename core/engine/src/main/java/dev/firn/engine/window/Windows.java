package dev.firn.engine.window;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.share.StoredRows;
import dev.firn.engine.sort.RowOrder;
import dev.firn.engine.sort.SortedRanges;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.WindowCall;
import dev.firn.sql.plan.WindowFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a window operator. Its input spills like any sort's; only the partitions being worked on must fit in memory. */
public final class Windows {
    /** Roughly what frames, ranks and partial aggregates take while a call is computed. */
    private static final int WORKING_BYTES_PER_ROW = 96;

    private final QueryContext context;
    private final Window window;
    private final List<Column> columns;
    private final List<Lane> lanes;
    private final RowOrder order;

    private Windows(QueryContext context, Window window) {
        this.context = context;
        this.window = window;
        this.columns = window.input().output();
        this.lanes = Layout.lanes(columns);
        List<SortKey> keys = new ArrayList<>();
        window.partitionBy().forEach(column -> keys.add(new SortKey(column, false, false)));
        keys.addAll(window.orderBy());
        this.order = RowOrder.of(columns, keys);
    }

    public static Source open(QueryContext context, Window window, Source input) {
        Windows windows = new Windows(context, window);
        return window.partitionBy().isEmpty() ? windows.asOnePartition(input) : windows.byPartition(input);
    }

    private Source byPartition(Source input) {
        return SortedRanges.of(
                        context, input, lanes, order, window.partitionBy().size())
                .source(() -> {
                    Calls calls = new Calls();
                    BatchBuffer ordered = new BatchBuffer(lanes);
                    return (rows, sorted, out) -> {
                        try (Reservation memory = reserve()) {
                            memory.resize((long) WORKING_BYTES_PER_ROW * rows.size());
                            ordered.clear();
                            ordered.gather(rows, sorted, 0, rows.size());
                            Sources.push(calls.addTo(ordered.view()), 0, rows.size(), out);
                        }
                    };
                });
    }

    private Source asOnePartition(Source input) {
        Source sorted = order.keys().isEmpty() ? input : SortedRanges.sort(context, input, lanes, order);
        Reservation memory = reserve();
        BatchBuffer all = new BatchBuffer(lanes);
        try (StoredRows rows = StoredRows.of(context, sorted)) {
            rows.forEach(batch -> {
                all.append(batch);
                memory.resize(all.retainedBytes() + (long) WORKING_BYTES_PER_ROW * all.size());
            });
        }
        Source result = all.size() == 0 ? Sources.empty() : Sources.of(List.of(new Calls().addTo(all.view())));
        return Sources.closing(result, memory::close);
    }

    private Reservation reserve() {
        return context.reserve("a window's partition");
    }

    /** One worker's means of computing the calls. */
    private final class Calls {
        private final Layout layout = new Layout(columns);
        private final Map<Expr.Aggregate, FrameAggregate> aggregates = new HashMap<>();

        Batch addTo(Batch sorted) {
            SortedRows rows =
                    new SortedRows(sorted, layout, order, window.partitionBy().size());
            List<Vector> result = new ArrayList<>(sorted.columns());
            for (WindowCall call : window.calls()) {
                context.checkCancelled();
                result.add(compute(call.function(), rows));
            }
            return new Batch(sorted.size(), result);
        }

        private Vector compute(WindowFunction function, SortedRows rows) {
            return switch (function) {
                case WindowFunction.Ranking ranking -> Ranks.of(ranking, rows);
                case WindowFunction.Ntile(long buckets) -> Ranks.ntile(buckets, rows);
                case WindowFunction.ChangeCount(Column value) -> Ranks.changes(rows.column(value), rows);
                case WindowFunction.Shift shift -> OtherRows.shift(shift, rows);
                case WindowFunction.NthValue nth -> OtherRows.nth(nth, rows);
                case WindowFunction.Aggregated(Expr.Aggregate call, WindowFunction.Frame frame) ->
                    aggregates
                            .computeIfAbsent(call, _ -> new FrameAggregate(context, call))
                            .over(frame, rows);
            };
        }
    }
}
