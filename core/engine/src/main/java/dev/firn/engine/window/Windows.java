package dev.firn.engine.window;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.share.StoredRows;
import dev.firn.engine.sort.RowOrder;
import dev.firn.engine.sort.Runs;
import dev.firn.engine.sort.SortedRanges;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs a window operator. Its input spills like any sort's. Partitions are worked on whole, or else in {@link Slices}. */
public final class Windows {
    private final QueryContext context;
    private final Window window;
    private final List<Lane> lanes;
    private final RowOrder order;

    private Windows(QueryContext context, Window window) {
        this.context = context;
        this.window = window;
        this.lanes = Layout.lanes(window.input().output());
        List<SortKey> keys = new ArrayList<>();
        window.partitionBy().forEach(column -> keys.add(new SortKey(column, false, false)));
        keys.addAll(window.orderBy());
        this.order = RowOrder.of(window.input().output(), keys);
    }

    /** With a {@code rankLimit}, only the rows within it need be there, and right. */
    public static Source open(QueryContext context, Window window, OptionalInt rankLimit, Source input) {
        return new Windows(context, window).open(input, rankLimit.orElse(Integer.MAX_VALUE));
    }

    private Source open(Source input, int wanted) {
        if (order.keys().isEmpty()) {
            return asOnePartition(input);
        }
        UnaryOperator<Operator> sieve = out -> wanted > Contenders.MAX_WANTED
                ? out
                : new Contenders(context, lanes, order, window.partitionBy().size(), wanted, out);
        Optional<Reach> reach = Reach.of(window);
        if (window.partitionBy().isEmpty()) {
            Runs runs = new Runs(context, input, lanes, order, order.keys().size(), sieve);
            return reach.isPresent() && !context.canHold(runs.largestGroupBytes(0, WindowCalls.WORKING_BYTES_PER_ROW))
                    ? inSlices(runs, reach.get())
                    : asOnePartition(SortedRanges.inOrder(runs));
        }
        Runs runs = groupedRuns(input, sieve);
        if (reach.isPresent()
                && !context.canHold(
                        context.parallelism() * runs.largestGroupBytes(1, WindowCalls.WORKING_BYTES_PER_ROW))) {
            Source rows = runs.unsorted().through(out -> new Relay(out) {
                @Override
                public void accept(Batch batch) {
                    next.accept(withoutBucket(batch));
                }
            });
            return inSlices(new Runs(context, rows, lanes, order), reach.get());
        }
        return byPartition(runs);
    }

    /** Runs need only bring each partition's rows together. One integer does that as it is, and may be in order already. */
    private Runs groupedRuns(Source input, UnaryOperator<Operator> sieve) {
        if (Layout.lanes(window.partitionBy()).equals(List.of(Lane.INTEGER))) {
            return new Runs(context, input, lanes, order, 1, sieve);
        }
        int[] keys = new Layout(window.input().output()).positions(window.partitionBy());
        return new Runs(
                context,
                input,
                Stream.concat(lanes.stream(), Stream.of(Lane.INTEGER)).toList(),
                order.ledBy(new RowOrder.Key(lanes.size(), false, false)),
                1,
                out -> sieve.apply(new Buckets(keys, out)));
    }

    private Batch withoutBucket(Batch rows) {
        return new Batch(rows.size(), rows.columns().subList(0, lanes.size()));
    }

    private Source inSlices(Runs runs, Reach reach) {
        return Slices.over(context, SortedRanges.inOrder(runs), newCalls(), reach, lanes);
    }

    private Source byPartition(Runs runs) {
        return new SortedRanges(runs, false).source(() -> {
            WindowCalls calls = newCalls();
            BatchBuffer ordered = new BatchBuffer(lanes);
            return (rows, sorted, out) -> {
                try (Reservation memory = reserve()) {
                    memory.resize((long) WindowCalls.WORKING_BYTES_PER_ROW * rows.size());
                    ordered.clear();
                    ordered.gather(withoutBucket(rows), sorted, 0, rows.size());
                    Sources.push(calls.addTo(calls.sortedRows(ordered.view())), 0, rows.size(), out);
                }
            };
        });
    }

    private Source asOnePartition(Source sorted) {
        Reservation memory = reserve();
        BatchBuffer all = new BatchBuffer(lanes);
        try (StoredRows rows = StoredRows.of(context, sorted)) {
            long working = WindowCalls.WORKING_BYTES_PER_ROW * rows.rowCount();
            memory.resize(working + 8L * lanes.size() * rows.rowCount());
            all.reserve(Math.toIntExact(rows.rowCount()));
            rows.forEach(batch -> {
                all.append(batch);
                memory.resize(all.retainedBytes() + working);
            });
        }
        WindowCalls calls = newCalls();
        Source result =
                all.size() == 0 ? Sources.empty() : Sources.of(List.of(calls.addTo(calls.sortedRows(all.view()))));
        return Sources.closing(result, memory::close);
    }

    private WindowCalls newCalls() {
        return new WindowCalls(context, window, order);
    }

    private Reservation reserve() {
        return context.reserve("a window's partition");
    }
}
