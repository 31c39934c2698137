package dev.firn.engine.sort;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.sort.RunWriter.Run;
import dev.firn.engine.spill.HeldBatches;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * A sort's rows, cut into ranges of keys that follow one another. Nothing is merged: a range is read by taking its
 * slice of every run, in memory or on disk, and sorting those again. So ranges are independent work, of a size that
 * fits the processor's cache.
 */
public final class SortedRanges {
    private static final int RANGE_ROWS = 96_000;

    private final QueryContext context;
    private final List<Lane> lanes;
    private final RowOrder order;
    private final RowOrder cutOrder;
    private final boolean cutsTies;
    private final List<RunWriter> writers = Collections.synchronizedList(new ArrayList<>());
    private final List<Run> runs = new ArrayList<>();
    private final List<Cut> cuts = new ArrayList<>();

    /** A range ends before the first row of that block. */
    private record Cut(int run, int block) {}

    private SortedRanges(QueryContext context, List<Lane> lanes, RowOrder order, int groupKeys) {
        this.context = context;
        this.lanes = lanes;
        this.order = order;
        this.cutsTies = groupKeys == 0;
        this.cutOrder = cutsTies ? order : order.prefix(groupKeys);
    }

    /** Reads the input to its end. Rows that agree in the first {@code groupKeys} keys, if any, share a range. */
    public static SortedRanges of(QueryContext context, Source input, List<Lane> lanes, RowOrder order, int groupKeys) {
        SortedRanges ranges = new SortedRanges(context, lanes, order, groupKeys);
        context.run(input, () -> {
            RunWriter writer = new RunWriter(context, lanes, order);
            ranges.writers.add(writer);
            return writer;
        });
        ranges.writers.forEach(writer -> ranges.runs.addAll(writer.runs()));
        ranges.chooseCuts();
        return ranges;
    }

    /** The rows in order, with a morsel for each range. */
    public static Source sort(QueryContext context, Source input, List<Lane> lanes, RowOrder order) {
        SortedRanges ranges = of(context, input, lanes, order, 0);
        return ranges.source(() -> {
            BatchBuffer out = new BatchBuffer(lanes);
            return (rows, sorted, next) -> {
                for (int from = 0; from < rows.size() && !next.isSatisfied(); from += Batch.MAX_ROWS) {
                    out.clear();
                    out.gather(rows, sorted, from, Math.min(Batch.MAX_ROWS, rows.size() - from));
                    next.accept(out.view());
                }
            };
        });
    }

    /** What one worker does with each range. */
    @FunctionalInterface
    public interface RangeHandler {
        /** {@code sorted} lists the rows in order. Both are valid until this returns. */
        void accept(Batch rows, int[] sorted, Operator out);
    }

    /** Closing the source frees the rows. */
    public Source source(Supplier<RangeHandler> handlers) {
        Queue<Reservation> reservations = new ConcurrentLinkedQueue<>();
        return new NumberedSource(runs.isEmpty() ? 0 : cuts.size() + 1) {
            @Override
            protected MorselReader openReader() {
                RangeHandler handler = handlers.get();
                BatchSorter sorter = new BatchSorter(order);
                BatchBuffer rows = new BatchBuffer(lanes);
                Reservation memory = context.reserve(cutsTies ? "a sort" : "a window's partition");
                reservations.add(memory);
                return (range, out) -> {
                    rows.clear();
                    for (int run = 0; run < runs.size(); run++) {
                        copySlice(run, range, rows, memory);
                    }
                    if (rows.size() > 0) {
                        handler.accept(rows.view(), sorter.sort(rows.view()), out);
                    }
                };
            }

            @Override
            public void close() {
                reservations.forEach(Reservation::close);
                writers.forEach(writer -> writer.store().close());
            }
        };
    }

    private void chooseCuts() {
        BatchBuffer samples = new BatchBuffer(lanes);
        List<Cut> candidates = new ArrayList<>();
        long largestRun = 0;
        for (int run = 0; run < runs.size(); run++) {
            Run each = runs.get(run);
            samples.append(each.firstRows());
            for (int block = 0; block < each.blocks().size(); block++) {
                candidates.add(new Cut(run, block));
            }
            largestRun = Math.max(largestRun, each.blocks().size() * each.blockBytes());
        }
        // Every range touches a block of every run, which from disk is read whole.
        boolean spilled = writers.stream().anyMatch(writer -> writer.store().hasSpilled());
        int fewestBlocks = spilled ? runs.size() : runs.size() / 4;
        int[] sorted = new BatchSorter(cutOrder).sort(samples.view());
        int blocks = 0;
        long rows = 0;
        long bytes = 0;
        for (int index = 0; index < candidates.size(); index++) {
            Cut candidate = candidates.get(sorted[index]);
            if (blocks >= fewestBlocks && (rows >= RANGE_ROWS || bytes >= largestRun)) {
                cuts.add(candidate);
                blocks = 0;
                rows = 0;
                bytes = 0;
            }
            blocks++;
            rows += runs.get(candidate.run()).blockRows();
            bytes += runs.get(candidate.run()).blockBytes();
        }
    }

    private void copySlice(int run, int range, BatchBuffer out, Reservation memory) {
        Cut start = range == 0 ? null : cuts.get(range - 1);
        Cut end = range == cuts.size() ? null : cuts.get(range);
        List<HeldBatches.Held> blocks = runs.get(run).blocks();
        int first = start == null ? 0 : Math.max(0, blocksBefore(start, run) - 1);
        int last = end == null ? blocks.size() - 1 : blocksBefore(end, run) - 1;
        for (int index = first; index <= last; index++) {
            Batch block = blocks.get(index).read();
            int from = start == null || index > first ? 0 : rowsBefore(start, run, index, block);
            int to = end == null || index < last ? block.size() : rowsBefore(end, run, index, block);
            if (from < to) {
                out.append(block, from, to - from);
            }
        }
        context.checkCancelled();
        memory.resize(out.retainedBytes() + (long) BatchSorter.BYTES_PER_ROW * out.size());
    }

    /** How many of the run's blocks begin before the cut. */
    private int blocksBefore(Cut cut, int run) {
        return cutsTies && run == cut.run()
                ? cut.block()
                : search(cut, run, runs.get(run).firstRows());
    }

    private int rowsBefore(Cut cut, int run, int blockNumber, Batch block) {
        if (cutsTies && run == cut.run()) {
            return blockNumber < cut.block() ? block.size() : 0;
        }
        return search(cut, run, block);
    }

    /** Ties go by the number of their run, so that many equal keys still spread over several ranges. */
    private int search(Cut cut, int run, Batch sorted) {
        Batch limit = runs.get(cut.run()).firstRows();
        boolean tiesComeBefore = cutsTies && run < cut.run();
        int low = 0;
        int high = sorted.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            int comparison = cutOrder.compare(sorted, middle, limit, cut.block());
            if (comparison < 0 || (comparison == 0 && tiesComeBefore)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
