package dev.firn.engine.sort;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.sql.plan.Plan;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The first rows of an order, without sorting the rest. Each worker keeps its own best, and they share a cutoff. */
public final class BestRows {
    private final QueryContext context;
    private final List<Lane> lanes;
    private final RowOrder order;
    private final long count;
    private final Cutoff cutoff;

    public BestRows(QueryContext context, List<Lane> lanes, RowOrder order, long count) {
        this.context = context;
        this.lanes = lanes;
        this.order = order;
        this.count = count;
        this.cutoff = new Cutoff(order);
    }

    /** A filter on the first key, for the input's scans. */
    public RuntimeFilter cutoff() {
        return cutoff;
    }

    public Source of(Source input) {
        if (count > Plan.TopN.MAX_KEPT) {
            return LimitedSource.of(context, SortedRanges.inOrder(new Runs(context, input, lanes, order)), 0, count);
        }
        Queue<Keeper> keepers = new ConcurrentLinkedQueue<>();
        context.run(input, () -> {
            Keeper keeper = new Keeper();
            keepers.add(keeper);
            return keeper;
        });
        Keeper all = new Keeper();
        for (Keeper keeper : keepers) {
            all.kept.append(keeper.kept.view());
            keeper.memory.close();
        }
        all.trim();
        return Sources.closing(Sources.of(List.of(all.kept.view())), all.memory::close);
    }

    private final class Keeper implements Operator {
        private final BatchSorter sorter = new BatchSorter(order);
        private final Reservation memory = context.reserve("the best rows of a sort");
        private final int[] passed = new int[Batch.MAX_ROWS];
        private final int firstKey = order.keys().getFirst().position();
        private BatchBuffer kept = new BatchBuffer(lanes);
        private BatchBuffer spare = new BatchBuffer(lanes);

        @Override
        public void accept(Batch batch) {
            kept.gather(batch, passed, 0, cutoff.select(batch.column(firstKey), passed));
            if (kept.size() >= (cutoff.filtersRows() ? 2 * count : count)) {
                trim();
            }
        }

        void trim() {
            memory.resize(2 * kept.retainedBytes());
            BatchBuffer best = spare;
            best.clear();
            best.gather(kept.view(), sorter.sort(kept.view()), 0, (int) Math.min(count, kept.size()));
            spare = kept;
            kept = best;
            if (best.size() == count && count > 0) {
                cutoff.tighten(best.view().column(firstKey), best.size() - 1);
            }
        }
    }
}
