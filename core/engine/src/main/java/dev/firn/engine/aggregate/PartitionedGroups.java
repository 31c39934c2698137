package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.compile.Projector;
import dev.firn.engine.hash.GroupTable;
import dev.firn.engine.hash.Partitioner;
import dev.firn.engine.hash.Partitions;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.Source;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups split by hash, so that each partition's table fits the processor's cache. Rows wait in their partition until
 * there are enough to be worth fetching its table. The first partition groups its rows sooner, which shows the others
 * whether a table would be smaller than their rows. Once memory runs out they wait on disk instead, until the end.
 */
final class PartitionedGroups {
    private static final long MIN_WAITING_BYTES = 1 << 20;
    private static final int WAITING_BYTES_PER_TABLE_BYTE = 2;

    /** Some groups of a worker's table, sorted by partition. */
    private record Run(int[] groups, int[] starts) {}

    private final QueryContext context;
    /** What a waiting row holds: the keys, and then the arguments. */
    private final List<Expr> values;
    /** The same aggregation, over waiting rows. */
    private final Grouping grouping;

    private final int[] keyPositions;
    private final Partitions disk;
    private final Reservation memory;
    private final AtomicLong bytes = new AtomicLong();
    private final List<Partition> partitions =
            IntStream.range(0, Partitioner.COUNT).mapToObj(Partition::new).toList();
    private volatile boolean spilling;

    PartitionedGroups(QueryContext context, Counters counters, Grouping original) {
        this.context = context;
        values = new ArrayList<>(original.keys());
        List<Expr.Aggregate> calls = original.calls().stream()
                .map(call -> (Expr.Aggregate) Exprs.mapChildren(call, this::stored))
                .toList();
        List<Column> columns =
                IntStream.range(0, values.size()).mapToObj(this::column).toList();
        keyPositions = IntStream.range(0, original.keys().size()).toArray();
        grouping = original.over(columns, List.copyOf(columns.subList(0, keyPositions.length)), calls);
        disk = new Partitions(context, counters, Layout.lanes(columns), keyPositions);
        memory = context.reserve(HashAggregation.PURPOSE);
    }

    private Expr stored(Expr argument) {
        if (argument instanceof Expr.Literal) {
            return argument;
        } else if (!values.contains(argument) || ExprTraits.isVolatile(argument)) {
            values.add(argument);
        }
        return column(values.lastIndexOf(argument));
    }

    private Column column(int position) {
        return new Column(position, values.get(position).type());
    }

    /** One worker's way in, for rows of the aggregation's input. */
    Operator open(List<Column> input) {
        Projector projector = new Projector(input, values);
        return new Relay(new Partitioner(
                Layout.lanes(values),
                keyPositions,
                (number, rows) -> partitions.get(number).add(rows))) {
            @Override
            public void accept(Batch batch) {
                next.accept(projector.apply(batch));
            }
        };
    }

    /** Finishes one partition at a time, taking in its share of the workers' own tables. */
    Source result(List<Groups> tables) {
        List<List<Run>> runs =
                Stream.<List<Run>>generate(ArrayList::new).limit(tables.size()).toList();
        context.parallel(tables.size(), table -> split(tables.get(table), runs.get(table)));
        return new NumberedSource(Partitioner.COUNT) {
            @Override
            protected MorselReader openReader() {
                Reservation growth = context.reserve(HashAggregation.PURPOSE);
                Groups reused = Groups.ofPartition(grouping);
                return (number, out) -> {
                    Groups groups = partitions.get(number).take(reused);
                    for (int table = 0; table < tables.size(); table++) {
                        merge(tables.get(table), runs.get(table), number, groups);
                    }
                    disk.read(number, rows -> {
                        groups.add(Layout.pick(rows, keyPositions), rows);
                        growth.resize(groups.retainedBytes());
                    });
                    groups.emit(0, groups.size(), out);
                    reused.clear();
                    growth.resize(reused.retainedBytes());
                };
            }
        };
    }

    void close() {
        memory.close();
        disk.close();
    }

    private static void split(Groups table, List<Run> runs) {
        GroupTable.Cursor cursor = table.cursor();
        long[] hashes = new long[Batch.MAX_ROWS];
        table.forEachRun(0, table.size(), (groups, count) -> {
            int[] sorted = new int[count];
            int[] starts = Partitioner.split(cursor.keys(groups, count), hashes, sorted);
            Arrays.setAll(sorted, index -> groups[sorted[index]]);
            runs.add(new Run(sorted, starts));
        });
    }

    private static void merge(Groups table, List<Run> runs, int partition, Groups into) {
        int[] all = runs.stream()
                .flatMapToInt(run -> Arrays.stream(run.groups(), run.starts()[partition], run.starts()[partition + 1]))
                .toArray();
        GroupTable.Cursor cursor = table.cursor();
        for (int from = 0; from < all.length; from += Batch.MAX_ROWS) {
            int[] groups = Arrays.copyOfRange(all, from, Math.min(all.length, from + Batch.MAX_ROWS));
            int[] targets = into.groupsOf(Partitioner.withoutLargeDictionaries(cursor.keys(groups, groups.length)));
            into.states().merge(targets, table.states(), groups, groups.length);
        }
    }

    private final class Partition {
        private final int number;
        private final List<Batch> waiting = new ArrayList<>();
        private long waitingBytes;
        private @Nullable Groups groups;
        private volatile long tableBytes;

        Partition(int number) {
            this.number = number;
        }

        synchronized void add(Batch rows) {
            long before = waitingBytes + tableBytes;
            waiting.add(rows);
            waitingBytes += rows.columns().stream().mapToLong(Vector::flatBytes).sum();
            // Twice the size, to leave room for tables to grow and for finishing what was spilled.
            if (spilling || !memory.tryResize(2 * (bytes.get() + waitingBytes))) {
                spilling = true;
                waiting.forEach(batch -> disk.write(number, batch));
                waiting.clear();
                waitingBytes = 0;
            } else if (waitingBytes > patience()) {
                tableBytes = drain().retainedBytes();
            }
            long total = bytes.addAndGet(waitingBytes + tableBytes - before);
            if (spilling) {
                memory.resize(total);
            }
        }

        private long patience() {
            return number == 0
                    ? MIN_WAITING_BYTES / 2
                    : Math.max(
                            MIN_WAITING_BYTES,
                            Math.max(WAITING_BYTES_PER_TABLE_BYTE * tableBytes, partitions.getFirst().tableBytes));
        }

        private Groups drain() {
            Groups table = groups == null ? Groups.ofPartition(grouping) : groups;
            groups = table;
            waiting.forEach(rows -> table.add(Layout.pick(rows, keyPositions), rows));
            waiting.clear();
            waitingBytes = 0;
            return table;
        }

        /** An empty table serves if the partition has none yet. */
        synchronized Groups take(Groups empty) {
            groups = groups == null ? empty : groups;
            memory.resize(bytes.addAndGet(-waitingBytes - tableBytes));
            Groups table = drain();
            groups = null;
            return table;
        }
    }
}
