package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.compile.Projector;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Barrier;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.scan.SharedKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * GROUP BY over a scan whose rows are stored in the order of one key. Most groups lie within one morsel, and are given
 * when it ends, so the table stays small. Rows of the other keys go to an ordinary aggregation, whose groups come last.
 */
public final class StreamingAggregation {
    private final QueryContext context;
    private final Grouping grouping;
    private final int keyPlace;
    private final SharedKeys shared;
    private final HashAggregation ordinary;
    private final List<Step> steps = Collections.synchronizedList(new ArrayList<>());

    /** {@code keyPlace} is that key's position in the input. */
    public StreamingAggregation(
            QueryContext context, Counters counters, Grouping grouping, int keyPlace, SharedKeys shared) {
        this.context = context;
        this.grouping = grouping;
        this.keyPlace = keyPlace;
        this.shared = shared;
        this.ordinary = new HashAggregation(context, counters, grouping, Integer.MAX_VALUE, Long.MAX_VALUE);
    }

    public Source over(Source input) {
        Source last = new NumberedSource(1) {
            @Override
            protected MorselReader openReader() {
                return (_, out) -> {
                    steps.forEach(step -> step.others.finish());
                    Reader groups = ordinary.result().open();
                    for (int morsel = groups.claim(); morsel != NO_MORSEL; morsel = groups.claim()) {
                        groups.read(morsel, out);
                    }
                };
            }
        };
        return Sources.closing(Barrier.between(context, input.through(Step::new), last), () -> {
            steps.forEach(step -> step.memory.close());
            ordinary.release();
        });
    }

    private final class Step implements Operator {
        private final Operator out;
        private final Operator others = ordinary.openWorker();
        private final Projector keyValues = new Projector(grouping.input(), grouping.keys());
        private final Groups groups = new Groups(grouping);
        private final Reservation memory = context.reserve(HashAggregation.PURPOSE);
        private final BatchBuffer part = new BatchBuffer(Layout.lanes(grouping.input()));
        private final int[] ownRows = new int[Batch.MAX_ROWS];
        private final int[] otherRows = new int[Batch.MAX_ROWS];

        Step(Operator out) {
            this.out = out;
            steps.add(this);
        }

        @Override
        public void accept(Batch batch) {
            int own = select(batch.column(keyPlace));
            if (own < batch.size()) {
                others.accept(rows(batch, otherRows, batch.size() - own));
            }
            if (own > 0) {
                Batch rows = rows(batch, ownRows, own);
                groups.add(keyValues.apply(rows), rows);
                memory.resize(groups.retainedBytes());
            }
        }

        /** Gives how many rows are the morsel's own. They and the others are listed unless one kind is all. */
        private int select(Vector keys) {
            if (!(keys instanceof LongVector longs)) {
                return 0;
            }
            long[] values = longs.values();
            LongVector measured = LongVector.measure(keys.size(), values, keys.nulls());
            if (keys.nulls() == null && !shared.anyBetween(measured.min(), measured.max())) {
                return keys.size();
            }
            int own = 0;
            for (int row = 0; row < keys.size(); row++) {
                ownRows[own] = row;
                otherRows[row - own] = row;
                own += keys.isNull(row) || shared.anyBetween(values[row], values[row]) ? 0 : 1;
            }
            return own;
        }

        private Batch rows(Batch batch, int[] list, int count) {
            if (count == batch.size()) {
                return batch;
            }
            part.clear();
            part.gather(batch, list, 0, count);
            return part.view();
        }

        @Override
        public void endMorsel() {
            groups.emit(0, groups.size(), out);
            groups.clear();
        }
    }
}
