package dev.firn.engine.sort;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.ForwardingSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * LIMIT and OFFSET. Morsels are read side by side, but pass their rows on in turn, so the rows are the input's first
 * and reading stops as soon as they are known.
 */
public final class LimitedSource extends ForwardingSource {
    /** A morsel that has set aside this many rows waits for its turn. */
    private static final int MAX_WAITING_ROWS = 16 * Batch.MAX_ROWS;

    private final QueryContext context;
    private final long offset;
    private final long end;

    private final BitSet finished = new BitSet();
    /** The first morsel that has not finished. Only its reader may pass rows on. */
    private volatile int turn;

    private final AtomicLong seen = new AtomicLong();

    private LimitedSource(QueryContext context, Source input, long offset, long end) {
        super(input);
        this.context = context;
        this.offset = offset;
        this.end = end;
    }

    public static Source of(QueryContext context, Source input, long offset, long count) {
        return new LimitedSource(context, input, offset, offset + Math.min(count, Long.MAX_VALUE - offset));
    }

    @Override
    protected int claimFrom(Reader reader) {
        return seen.get() >= end ? NO_MORSEL : reader.claim();
    }

    @Override
    protected void readFrom(Reader reader, int morsel, Operator out) {
        Gate gate = new Gate(morsel, out);
        reader.read(morsel, gate);
        gate.release();
        finish(morsel);
    }

    private synchronized void finish(int morsel) {
        finished.set(morsel);
        turn = finished.nextClearBit(turn);
        notifyAll();
    }

    private synchronized void awaitTurn(int morsel) {
        context.waitOn(this, () -> turn == morsel || seen.get() >= end);
    }

    private final class Gate implements Operator {
        private final int morsel;
        private final Operator out;
        private @Nullable BatchBuffer waiting;

        Gate(int morsel, Operator out) {
            this.morsel = morsel;
            this.out = out;
        }

        @Override
        public void accept(Batch batch) {
            if (turn == morsel) {
                release();
                pass(batch);
                return;
            }
            if (waiting == null) {
                waiting = new BatchBuffer(
                        batch.columns().stream().map(Vector::lane).toList());
            }
            waiting.append(batch);
            if (waiting.size() >= Math.min(MAX_WAITING_ROWS, end - seen.get())) {
                release();
            }
        }

        @Override
        public boolean isSatisfied() {
            return seen.get() >= end || out.isSatisfied();
        }

        /** Passes on what was set aside. */
        void release() {
            BatchBuffer rows = waiting;
            if (rows != null) {
                waiting = null;
                awaitTurn(morsel);
                pass(rows.view());
            }
        }

        private void pass(Batch batch) {
            long before = seen.getAndAdd(batch.size());
            int from = Math.clamp(offset - before, 0, batch.size());
            int to = Math.clamp(end - before, 0, batch.size());
            if (from < to) {
                Sources.push(batch, from, to, out);
            }
        }
    }
}
