package dev.firn.engine.window;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import java.io.Reader;
import java.util.List;

/** Computes a window whose partitions may not fit in memory, over overlapping slices of its sorted rows. */
final class Slices extends Relay {
    private static final int ROWS = 32_768;
    private static final int BYTES = 16 << 20;

    /** With next to no memory, or when spilling is forced. */
    private static final int FEWEST_ROWS = 4;

    private final WindowCalls calls;
    private final Reach reach;
    private final List<Lane> lanes;
    private final Reservation memory;
    private final int usualRows;
    private BatchBuffer slice;

    /** How many of the slice's rows have had their results. They are kept for the others to look back at. */
    private int done;

    /** The slice is not computed before it has twice the rows that it was left with, which keeps the work linear. */
    private int left;

    private Slices(QueryContext context, WindowCalls calls, Reach reach, List<Lane> lanes, Operator out) {
        super(out);
        this.calls = calls;
        this.reach = reach;
        this.lanes = lanes;
        memory = context.reserve("a window's frame");
        usualRows = context.canHold(1) ? ROWS : FEWEST_ROWS;
        slice = new BatchBuffer(lanes);
    }

    /** The results come as one morsel, since each slice goes on from the one before. */
    static Source over(QueryContext context, Source sorted, WindowCalls calls, Reach reach, List<Lane> lanes) {
        Source results = new NumberedSource(1) {
            @Override
            protected MorselReader openReader() {
                return (_, out) -> {
                    Slices slices = new Slices(context, calls, reach, lanes, out);
                    Reader reader = sorted.open();
                    for (int morsel = reader.claim();
                            morsel != NO_MORSEL && !out.isSatisfied();
                            morsel = reader.claim()) {
                        reader.read(morsel, slices);
                    }
                    slices.compute(true);
                    slices.memory.close();
                };
            }
        };
        return Sources.closing(results, sorted::close);
    }

    @Override
    public void accept(Batch batch) {
        for (int from = 0; from < batch.size(); from += usualRows) {
            slice.append(batch, from, Math.min(usualRows, batch.size() - from));
            memory.resize(slice.retainedBytes() + (long) WindowCalls.WORKING_BYTES_PER_ROW * slice.size());
            if (slice.size() >= 2L * left && (slice.size() >= usualRows || slice.retainedBytes() >= BYTES)) {
                compute(false);
            }
        }
    }

    private void compute(boolean isLast) {
        if (slice.size() == done) {
            return;
        }
        SortedRows rows = calls.sortedRows(slice.view());
        int end = isLast ? rows.size() : rowsWithAllTheyNeed(rows);
        if (end > done) {
            Batch result = calls.addTo(rows);
            Sources.push(result, done, end, next);
            int firstKept = (int) Math.max(0, end - 1 - reach.behind());
            calls.resumeAt(firstKept, rows, result);
            slice = new BatchBuffer(lanes);
            slice.append(rows.batch(), firstKept, rows.size() - firstKept);
            done = end - firstKept;
        }
        left = slice.size();
    }

    private int rowsWithAllTheyNeed(SortedRows rows) {
        int end = rows.size();
        if (reach.peers()) {
            do {
                end--;
            } while (!rows.startsPeers()[end]);
        }
        return (int) Math.min(end, rows.size() - reach.ahead());
    }
}
