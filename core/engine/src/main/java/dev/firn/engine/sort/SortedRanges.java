package dev.firn.engine.sort;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.sort.Runs.Block;
import dev.firn.engine.spill.HeldBatches;
import java.util.ArrayList;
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

    private final Runs runs;
    private final boolean cutsTies;

    /** A range ends before the first row of such a block. */
    private final List<Block> cuts = new ArrayList<>();

    /** Unless it {@code cutsTies}, rows that agree in the runs' keys share a range. */
    public SortedRanges(Runs runs, boolean cutsTies) {
        this.runs = runs;
        this.cutsTies = cutsTies;
        chooseCuts();
    }

    /** The rows in order, with a morsel for each range. */
    public static Source inOrder(Runs runs) {
        return new SortedRanges(runs, true).source(() -> {
            BatchBuffer out = new BatchBuffer(runs.lanes);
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
        return new NumberedSource(runs.all.isEmpty() ? 0 : cuts.size() + 1) {
            @Override
            protected MorselReader openReader() {
                RangeHandler handler = handlers.get();
                BatchSorter sorter = new BatchSorter(runs.order);
                BatchBuffer rows = new BatchBuffer(runs.lanes);
                Reservation memory = runs.context.reserve(cutsTies ? "a sort" : "a window's partition");
                reservations.add(memory);
                return (range, out) -> {
                    rows.clear();
                    for (int run = 0; run < runs.all.size(); run++) {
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
                runs.free();
            }
        };
    }

    private void chooseCuts() {
        long largestRun = runs.all.stream()
                .mapToLong(run -> run.blocks().size() * run.blockBytes())
                .max()
                .orElse(0);
        // Every range touches a block of every run, which from disk is read whole.
        int fewestBlocks = runs.hasSpilled() ? runs.all.size() : runs.all.size() / 4;
        int blocks = 0;
        long rows = 0;
        long bytes = 0;
        for (Block candidate : runs.blocksInOrder()) {
            if (blocks >= fewestBlocks && (rows >= RANGE_ROWS || bytes >= largestRun)) {
                cuts.add(candidate);
                blocks = 0;
                rows = 0;
                bytes = 0;
            }
            blocks++;
            rows += runs.all.get(candidate.run()).blockRows();
            bytes += runs.all.get(candidate.run()).blockBytes();
        }
    }

    private void copySlice(int run, int range, BatchBuffer out, Reservation memory) {
        Block start = range == 0 ? null : cuts.get(range - 1);
        Block end = range == cuts.size() ? null : cuts.get(range);
        List<HeldBatches.Held> blocks = runs.all.get(run).blocks();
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
        runs.context.checkCancelled();
        memory.resize(out.retainedBytes() + (long) BatchSorter.BYTES_PER_ROW * out.size());
    }

    /** How many of the run's blocks begin before the cut. */
    private int blocksBefore(Block cut, int run) {
        return cutsTies && run == cut.run()
                ? cut.number()
                : search(cut, run, runs.all.get(run).firstRows());
    }

    private int rowsBefore(Block cut, int run, int blockNumber, Batch block) {
        if (cutsTies && run == cut.run()) {
            return blockNumber < cut.number() ? block.size() : 0;
        }
        return search(cut, run, block);
    }

    /** Ties go by the number of their run, so that many equal keys still spread over several ranges. */
    private int search(Block cut, int run, Batch sorted) {
        Batch limit = runs.all.get(cut.run()).firstRows();
        boolean tiesComeBefore = cutsTies && run < cut.run();
        int low = 0;
        int high = sorted.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            int comparison = runs.runOrder.compare(sorted, middle, limit, cut.number());
            if (comparison < 0 || (comparison == 0 && tiesComeBefore)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
