package dev.firn.engine.window;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.aggregate.AggregateStates;
import dev.firn.engine.aggregate.SumAllowance;
import dev.firn.engine.compile.Projector;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.sort.BatchSorter;
import dev.firn.engine.sort.RowOrder;
import dev.firn.functions.aggregate.CountRows;
import dev.firn.functions.aggregate.MaxBytes;
import dev.firn.functions.aggregate.MinBytes;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.routine.AggregateRoutine;
import dev.firn.sql.plan.WindowFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate over each row's frame, for one worker. Frames that start with their partition are running totals.
 * Others are put together from partial states, at a cost that does not depend on their width.
 * Aggregates that keep their rows, such as ARRAY_AGG, cannot share partial states, and read each such frame anew.
 */
final class FrameAggregate {
    /** The group that sees no row. */
    private static final int EMPTY = 0;
    /** The group that takes the repeats of a DISTINCT aggregate. */
    private static final int DISCARDED = 1;

    /** The group in which a running total is kept. */
    private static final int TOTAL = 2;

    private static final int FIRST_GROUP = 3;

    private final QueryContext context;
    private final Expr.Aggregate call;
    private final WindowFunction.Frame frame;
    private final List<Column> read;
    private final SumAllowance allowance = new SumAllowance(1);
    private final AggregateStates states;
    private final BatchBuffer slice;
    private final int[] groupOfRow = new int[Batch.MAX_ROWS + 1];
    private Batch input = new Batch(0, List.of());
    private BitSet repeats = new BitSet();

    /** The running total of the rows that came before these in their first partition, as its only group. */
    private @Nullable AggregateStates carried;

    FrameAggregate(QueryContext context, Expr.Aggregate call, WindowFunction.Frame frame) {
        this.context = context;
        this.call = call;
        this.frame = frame;
        read = List.copyOf(Exprs.columns(call));
        states = newStates();
        slice = new BatchBuffer(Layout.lanes(read));
    }

    private AggregateStates newStates() {
        return new AggregateStates(
                read,
                List.of(new Expr.Aggregate(call.routine(), call.arguments(), false, call.type())),
                false,
                allowance);
    }

    static boolean keepsRunningTotals(Expr.Aggregate call, WindowFunction.Frame frame) {
        return frame.start() instanceof WindowFunction.Unbounded
                && AggregateRoutine.named(call.routine()).usesSlots();
    }

    /** Says that the next rows will begin with this one of the last. */
    void resumeAt(int row, boolean startsPartition) {
        if (row > 0 && keepsRunningTotals(call, frame)) {
            carried = Objects.requireNonNullElseGet(carried, this::newStates);
            carried.clear();
            carried.grow(1);
            carried.merge(0, states, startsPartition ? EMPTY : FIRST_GROUP + row - 1);
        }
    }

    Vector over(SortedRows rows) {
        boolean running = frame.start() instanceof WindowFunction.Unbounded;
        if (call.distinct() && !running) {
            throw ErrorCode.UNSUPPORTED.error("DISTINCT cannot be used with a window frame that slides.");
        }
        input = rows.columns(read);
        repeats = call.distinct() ? findRepeats(rows) : new BitSet();
        states.clear();
        if (frame.equals(WindowFunction.Frame.PARTITION)) {
            return ofPartitions(rows);
        }
        Frames frames = new Frames(frame, rows);
        Class<?> routine = AggregateRoutine.named(call.routine()).owner();
        if (routine == MinBytes.class || routine == MaxBytes.class) {
            return Extremes.over(arguments().column(0), routine == MaxBytes.class, frames);
        } else if (states.hasAccumulators()) {
            return oneByOne(frames, rows.size());
        }
        if (running) {
            return runningTotals(frames, rows);
        }
        boolean countsColumns = routine == CountRows.class && read.containsAll(call.arguments());
        return countsColumns ? frames.countValues(input.columns()) : sliding(frames, rows.size());
    }

    private Vector ofPartitions(SortedRows rows) {
        int[] partitionOf = rows.partitionOfEachRow();
        states.grow(FIRST_GROUP + rows.partitions());
        update(0, rows.size(), row -> FIRST_GROUP + partitionOf[row]);
        return OtherRows.gather(
                results(IntStream.range(FIRST_GROUP, FIRST_GROUP + rows.partitions())
                        .toArray()),
                partitionOf);
    }

    private Vector runningTotals(Frames frames, SortedRows rows) {
        states.grow(FIRST_GROUP + rows.size());
        update(0, rows.size(), row -> FIRST_GROUP + row);
        rows.forEachPartition((from, to) -> {
            states.copySlots(TOTAL, EMPTY);
            if (from == 0 && carried != null) {
                states.merge(TOTAL, carried, 0);
            }
            // Later rows go into the earlier, so that a tie for MIN_BY falls as it does elsewhere.
            for (int group = FIRST_GROUP + from; group < FIRST_GROUP + to; group++) {
                states.merge(TOTAL, states, group);
                states.copySlots(group, TOTAL);
            }
        });
        int[] groups = new int[rows.size()];
        Arrays.setAll(groups, row -> frames.isEmpty(row) ? EMPTY : FIRST_GROUP + frames.ends[row] - 1);
        return results(groups);
    }

    private Vector sliding(Frames frames, int size) {
        states.grow(frames.partCount());
        update(0, size, row -> row);
        frames.combine(new Frames.Parts() {
            @Override
            public void copy(int into, int from) {
                states.copySlots(into, from);
            }

            @Override
            public void merge(int into, int from) {
                states.merge(into, states, from);
            }
        });
        int[] groups = new int[size];
        for (int row = 0; row < size; row++) {
            groups[row] = frames.partCount() - size + row;
        }
        return results(groups);
    }

    /** Keeps one state, and adds to it as long as the frames only grow. */
    private Vector oneByOne(Frames frames, int size) {
        VectorBuffer results = VectorBuffer.of(call.type().lane());
        int[] resultOfRow = new int[size];
        int[] only = {FIRST_GROUP};
        int from = -1;
        int to = -1;
        try (Reservation memory = context.reserve("a window function's results")) {
            for (int row = 0; row < size; row++) {
                int end = Math.max(frames.starts[row], frames.ends[row]);
                if (frames.starts[row] != from || end != to) {
                    if (frames.starts[row] != from || end < to) {
                        states.clear();
                        states.grow(FIRST_GROUP + 1);
                        from = frames.starts[row];
                        to = from;
                    }
                    update(to, end, _ -> FIRST_GROUP);
                    to = end;
                    states.results(0, only, 1, results);
                    memory.resize(results.retainedBytes());
                }
                resultOfRow[row] = results.size() - 1;
            }
        }
        return OtherRows.gather(results.view(), resultOfRow);
    }

    private void update(int from, int to, IntUnaryOperator groupOf) {
        for (int start = from; start < to; start += Batch.MAX_ROWS) {
            context.checkCancelled();
            int count = Math.min(Batch.MAX_ROWS, to - start);
            for (int index = 0; index < count; index++) {
                groupOfRow[index] = repeats.get(start + index) ? DISCARDED : groupOf.applyAsInt(start + index);
            }
            slice.clear();
            slice.append(input, start, count);
            states.update(slice.view(), groupOfRow);
        }
    }

    private Vector results(int[] groups) {
        VectorBuffer results = VectorBuffer.of(call.type().lane());
        states.results(0, groups, groups.length, results);
        return results.view();
    }

    private Batch arguments() {
        Projector projector = new Projector(read, call.arguments());
        BatchBuffer values = new BatchBuffer(Layout.lanes(call.arguments()));
        Sources.push(input, 0, input.size(), batch -> values.append(projector.apply(batch)));
        return values.view();
    }

    /** The rows whose arguments an earlier row of their partition has too. */
    private BitSet findRepeats(SortedRows rows) {
        long[] partitionOf =
                Arrays.stream(rows.partitionOfEachRow()).asLongStream().toArray();
        List<Vector> keys = new ArrayList<>(arguments().columns());
        keys.addFirst(LongVector.measure(rows.size(), partitionOf, null));
        Batch batch = new Batch(rows.size(), keys);
        RowOrder order = new RowOrder(IntStream.range(0, keys.size())
                .mapToObj(key -> new RowOrder.Key(key, false, false))
                .toList());
        int[] sorted = new BatchSorter(order).sort(batch);
        BitSet found = new BitSet();
        for (int index = 1; index < rows.size(); index++) {
            found.set(sorted[index], order.compare(batch, sorted[index - 1], batch, sorted[index]) == 0);
        }
        return found;
    }
}
