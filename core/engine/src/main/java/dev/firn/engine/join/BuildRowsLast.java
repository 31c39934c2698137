package dev.firn.engine.join;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.ForwardingSource;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import java.util.List;

/** A join's probe morsels, and after them those that give build rows, which wait for all probing to end. */
final class BuildRowsLast {
    private static final int MORSEL_ROWS = 64 * Batch.MAX_ROWS;

    private final QueryContext context;
    private int probing;

    private BuildRowsLast(QueryContext context) {
        this.context = context;
    }

    static Source of(QueryContext context, JoinShape shape, JoinTable table, Source probed) {
        BuildRowsLast barrier = new BuildRowsLast(context);
        int rows = table.rows.size();
        Source buildRows = new NumberedSource(Math.ceilDiv(rows, MORSEL_ROWS)) {
            @Override
            protected MorselReader openReader() {
                return (morsel, out) -> {
                    barrier.awaitProbing();
                    Probe.emitBuildRows(
                            shape, table, morsel * MORSEL_ROWS, Math.min(rows, (morsel + 1) * MORSEL_ROWS), out);
                };
            }
        };
        return Sources.concat(List.of(barrier.counted(probed), buildRows));
    }

    private Source counted(Source probed) {
        return new ForwardingSource(probed) {
            @Override
            public Reader open() {
                Reader reader = super.open();
                return new Reader() {
                    @Override
                    public int claim() {
                        int morsel = reader.claim();
                        change(morsel == NO_MORSEL ? 0 : 1);
                        return morsel;
                    }

                    @Override
                    public void read(int morsel, Operator out) {
                        reader.read(morsel, out);
                        change(-1);
                    }
                };
            }
        };
    }

    private synchronized void change(int morsels) {
        probing += morsels;
        notifyAll();
    }

    private synchronized void awaitProbing() {
        try {
            while (probing > 0) {
                wait();
            }
        } catch (InterruptedException e) {
            context.checkCancelled();
            throw ErrorCode.CANCELLED.error("SQL execution canceled", e);
        }
    }
}
