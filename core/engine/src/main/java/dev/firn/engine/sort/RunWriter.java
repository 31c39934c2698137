package dev.firn.engine.sort;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.spill.HeldBatches;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** One worker's part of a sort: it cuts its input into runs that fit the processor's cache, and sorts each. */
final class RunWriter implements Operator {
    private static final int RUN_ROWS = 96_000;
    private static final int MIN_RUN_ROWS = 16_000;
    /** Runs get longer by their first length every so many, so that their number grows as the root of the input. */
    private static final int RUNS_PER_STEP = 64;

    private static final long MAX_RUN_BYTES = 48 << 20;
    /** Below this a run is held even when the budget asks for spilling. */
    private static final long MIN_RUN_BYTES = 512 << 10;

    private static final int BLOCK_ROWS = 1024;
    private static final long BLOCK_BYTES = 64 << 10;

    private final List<Lane> lanes;
    private final BatchSorter sorter;
    private final HeldBatches store;
    private final List<Run> runs = new ArrayList<>();
    private BatchBuffer pending;

    /**
     * Sorted rows in small blocks.
     *
     * @param firstRows each block's first row, which stays in memory
     */
    record Run(List<HeldBatches.Held> blocks, Batch firstRows, int blockRows, long blockBytes) {}

    RunWriter(QueryContext context, List<Lane> lanes, RowOrder order) {
        this.lanes = lanes;
        this.sorter = new BatchSorter(order);
        this.store = new HeldBatches(context, "a sort");
        this.pending = new BatchBuffer(lanes);
    }

    List<Run> runs() {
        return runs;
    }

    HeldBatches store() {
        return store;
    }

    @Override
    public void accept(Batch batch) {
        pending.append(batch);
        long bytes = pending.retainedBytes();
        boolean tooLarge = bytes >= MAX_RUN_BYTES || (bytes >= MIN_RUN_BYTES && !store.makeRoom(2 * bytes));
        if (tooLarge || isFull(1 + runs.size() / RUNS_PER_STEP)) {
            closeRun();
        }
        if (tooLarge) {
            pending = new BatchBuffer(lanes);
        }
    }

    private boolean isFull(int steps) {
        return pending.size() >= RUN_ROWS * steps
                || (pending.size() >= MIN_RUN_ROWS * steps
                        && pending.view().mostTextBytes() >= Batch.CACHED_TEXT_BYTES * steps);
    }

    @Override
    public void finish() {
        if (pending.size() > 0) {
            closeRun();
        }
        pending = new BatchBuffer(lanes);
        store.makeRoom(0);
    }

    private void closeRun() {
        Batch unsorted = pending.view();
        int size = unsorted.size();
        int[] order = sorter.sort(unsorted);
        long rowBytes = Math.max(1, pending.retainedBytes() / size);
        int blockRows = Math.clamp(BLOCK_BYTES / rowBytes, 1, BLOCK_ROWS);
        List<HeldBatches.Held> blocks = new ArrayList<>();
        BatchBuffer firstRows = new BatchBuffer(lanes);
        // Runs start their blocks at different ranks, or else all their first rows would fall in a few narrow bands.
        int firstEnd = size < MIN_RUN_ROWS
                ? blockRows
                : 1 + ThreadLocalRandom.current().nextInt(blockRows);
        int[] cuts = IntStream.rangeClosed(0, 1 + Math.ceilDiv(size - firstEnd, blockRows))
                .map(block -> Math.clamp(firstEnd + (block - 1L) * blockRows, 0, size))
                .toArray();
        for (Batch block : unsorted.rearranged(order, cuts)) {
            blocks.add(store.keep(block));
            firstRows.append(block, 0, 1);
        }
        runs.add(new Run(blocks, firstRows.view(), blockRows, blockRows * rowBytes));
        pending.clear();
    }
}
