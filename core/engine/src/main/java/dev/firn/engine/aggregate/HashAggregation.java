package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.engine.compile.Projector;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY. Each worker fills a table of its own, until that outgrows the processor's cache or the memory budget. Its
 * further rows then go to {@link PartitionedGroups}, which all workers share.
 */
public final class HashAggregation {
    static final String PURPOSE = "an aggregation";

    /** Keeps each of a table's arrays within Java's limit. */
    private static final long MAX_TABLE_BYTES = 3L << 30;

    private static final int MORSEL_GROUPS = 8 * Batch.MAX_ROWS;

    /** Once this much of the input is read, partitioning the rest saves less than moving the groups so far costs. */
    private static final double LATE_SHARE = 0.3;

    private static final int MAX_LATE_GROUPS = 500_000;
    private static final int FEW_TABLES = 4;
    private static final long FEW_LOOK_UPS = 1 << 20;

    private final QueryContext context;
    private final Grouping grouping;
    private final Counters counters;
    private final int morsels;
    private final long enoughGroups;
    private final List<Worker> workers = Collections.synchronizedList(new ArrayList<>());
    private @Nullable PartitionedGroups partitioned;

    HashAggregation(QueryContext context, Counters counters, Grouping grouping, int morsels, long wantedGroups) {
        this.morsels = morsels;
        this.enoughGroups = grouping.calls().isEmpty() ? wantedGroups : Long.MAX_VALUE;
        this.context = context;
        this.counters = counters;
        this.grouping = grouping;
    }

    /**
     * Gives the keys and then the aggregates of each group. Where there are only keys, it may stop at {@code
     * wantedGroups}.
     */
    public static Source run(
            QueryContext context, Counters counters, Grouping grouping, long wantedGroups, Source input) {
        HashAggregation aggregation =
                new HashAggregation(context, counters, grouping, input.parallelism(), wantedGroups);
        context.run(input, aggregation::openWorker);
        return Sources.closing(aggregation.result(), aggregation::release);
    }

    Operator openWorker() {
        Worker worker = new Worker();
        workers.add(worker);
        return worker;
    }

    private synchronized PartitionedGroups partitioned() {
        if (partitioned == null) {
            partitioned = new PartitionedGroups(context, counters, grouping);
        }
        return partitioned;
    }

    Source result() {
        List<Groups> tables = workers.stream()
                .map(worker -> worker.groups)
                .filter(groups -> groups.size() > 0)
                .sorted(Comparator.comparingInt(Groups::size).reversed())
                .toList();
        if (tables.isEmpty() && grouping.keys().isEmpty()) {
            Groups onlyGroup = new Groups(grouping);
            onlyGroup.groupsOf(new Batch(1, List.of()));
            return emit(List.of(onlyGroup));
        }
        long lookUps = tables.stream().mapToLong(Groups::size).sum() * tables.size();
        if (partitioned != null || (tables.size() > FEW_TABLES && lookUps > FEW_LOOK_UPS)) {
            return partitioned().result(tables);
        }
        mergeInPlace(tables);
        return emit(tables);
    }

    /** Each group moves to the first table that has its key. Nothing is inserted, so no table grows or is copied. */
    private void mergeInPlace(List<Groups> tables) {
        for (int later = 1; later < tables.size(); later++) {
            Groups table = tables.get(later);
            List<Groups> earlier = tables.subList(0, later);
            table.allowMoving();
            earlier.forEach(target -> target.states().cover(table.states()));
            context.parallel(Math.ceilDiv(table.size(), MORSEL_GROUPS), part -> {
                int from = part * MORSEL_GROUPS;
                earlier.forEach(target -> table.moveShared(from, Math.min(table.size(), from + MORSEL_GROUPS), target));
            });
        }
    }

    private static Source emit(List<Groups> tables) {
        return Sources.concat(tables.stream().map(HashAggregation::emit).toList());
    }

    private static Source emit(Groups table) {
        return new NumberedSource(Math.ceilDiv(table.size(), MORSEL_GROUPS)) {
            @Override
            protected MorselReader openReader() {
                return (morsel, out) ->
                        table.emit(morsel * MORSEL_GROUPS, Math.min(table.size(), (morsel + 1) * MORSEL_GROUPS), out);
            }
        };
    }

    void release() {
        workers.forEach(worker -> worker.memory.close());
        workers.clear();
        if (partitioned != null) {
            partitioned.close();
            partitioned = null;
        }
    }

    private final class Worker implements Operator {
        private final Projector keyValues = new Projector(grouping.input(), grouping.keys());
        private final Groups groups = new Groups(grouping);
        private final Reservation memory = context.reserve(PURPOSE);
        // The table will take several times as much again when the cells move there.
        private final GridGroups grid =
                new GridGroups(grouping, groups, bytes -> memory.tryResize(2 * groups.retainedBytes() + 8 * bytes));
        private @Nullable Operator overflow;
        private boolean isLate;

        @Override
        public void beginMorsel(int morsel) {
            isLate = morsel + 1 >= morsels * LATE_SHARE;
        }

        @Override
        public void accept(Batch batch) {
            if (overflow != null) {
                overflow.accept(batch);
                return;
            }
            Batch keys = keyValues.apply(batch);
            if (!grid.tryAdd(keys, batch)) {
                groups.add(keys, batch);
            }
            long bytes = groups.retainedBytes() + grid.retainedBytes();
            // Twice the size, since growing copies the arrays.
            if (grouping.keys().isEmpty()) {
                memory.resize(bytes);
            } else if ((groups.missesCache(grid.mayServe()) && (!isLate || groups.size() > MAX_LATE_GROUPS))
                    || bytes > MAX_TABLE_BYTES
                    || !memory.tryResize(2 * bytes)) {
                memory.resize(bytes);
                overflow = partitioned().open(grouping.input());
            }
        }

        @Override
        public boolean isSatisfied() {
            return groups.size() >= enoughGroups;
        }

        @Override
        public void finish() {
            grid.flush();
            if (overflow != null) {
                overflow.finish();
            }
        }
    }
}
