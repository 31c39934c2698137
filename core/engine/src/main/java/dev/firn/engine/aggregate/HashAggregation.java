package dev.firn.engine.aggregate;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.compile.Projector;
import dev.firn.engine.hash.Partitions;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY. Each worker fills a table of its own. One that runs out of memory writes its groups to disk and starts
 * again; if they have accumulators, which cannot be written, it keeps them and writes its further rows instead.
 */
public final class HashAggregation {
    private static final String PURPOSE = "an aggregation";
    /** Keeps each of a table's arrays within Java's limit. */
    private static final long MAX_TABLE_BYTES = 3L << 30;

    private static final int MORSEL_GROUPS = 32 * Batch.MAX_ROWS;
    private static final int FEW_TABLES = 4;
    private static final long FEW_LOOK_UPS = 1 << 20;

    private final QueryContext context;
    private final Grouping grouping;
    private final Partitions spilled;
    private final List<Worker> workers = Collections.synchronizedList(new ArrayList<>());

    private HashAggregation(QueryContext context, Counters counters, Grouping grouping) {
        this.context = context;
        this.grouping = grouping;
        StateLayout layout = new StateLayout(grouping.calls());
        List<Lane> lanes = new ArrayList<>(Layout.lanes(grouping.keys()));
        lanes.addAll(
                layout.accumulators > 0
                        ? Layout.lanes(grouping.input())
                        : Collections.nCopies(layout.slots, Lane.INTEGER));
        spilled = new Partitions(
                context,
                counters,
                lanes,
                IntStream.range(0, grouping.keys().size()).toArray());
    }

    /** Reads the input to its end, and gives the keys and then the aggregates of each group. */
    public static Source run(QueryContext context, Counters counters, Grouping grouping, Source input) {
        HashAggregation aggregation = new HashAggregation(context, counters, grouping);
        context.run(input, aggregation::openWorker);
        return Sources.closing(aggregation.result(), aggregation::release);
    }

    private Worker openWorker() {
        Worker worker = new Worker();
        workers.add(worker);
        return worker;
    }

    private Source result() {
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
        if (workers.stream().anyMatch(worker -> worker.spill != null)
                || (tables.size() > FEW_TABLES && lookUps > FEW_LOOK_UPS)) {
            return new PartitionMerge(context, grouping, tables, spilled);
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

    private void release() {
        workers.forEach(worker -> worker.memory.close());
        workers.clear();
        spilled.close();
    }

    private final class Worker implements Operator {
        private final Projector keyValues = new Projector(grouping.input(), grouping.keys());
        private final Groups groups = new Groups(grouping);
        private final Reservation memory = context.reserve(PURPOSE);
        private @Nullable Operator spill;

        @Override
        public void accept(Batch batch) {
            Batch keys = keyValues.apply(batch);
            boolean keepsGroups = groups.states().hasAccumulators();
            if (spill != null && keepsGroups) {
                spill.accept(new Batch(
                        batch.size(),
                        Stream.concat(keys.columns().stream(), batch.columns().stream())
                                .toList()));
                return;
            }
            groups.add(keys, batch);
            long bytes = groups.retainedBytes();
            if (grouping.keys().isEmpty()) {
                memory.resize(bytes);
            } else if (bytes > MAX_TABLE_BYTES || !memory.tryResize(keepsGroups ? 2 * bytes : bytes)) {
                // Groups that will be kept reserve double, so that they leave room for merging the rest.
                spill = spill == null ? spilled.open() : spill;
                if (!keepsGroups) {
                    groups.dumpPartials(spill);
                }
                memory.resize(groups.retainedBytes());
            }
        }

        @Override
        public void finish() {
            if (spill != null) {
                if (!groups.states().hasAccumulators()) {
                    groups.dumpPartials(spill);
                    memory.close();
                }
                spill.finish();
            }
        }
    }
}
