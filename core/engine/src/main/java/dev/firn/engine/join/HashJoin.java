package dev.firn.engine.join;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.hash.Partitioner;
import dev.firn.engine.hash.Partitions;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Barrier;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Recut;
import dev.firn.engine.pipeline.RuntimeFilter.OnColumn;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Runs a join. If the right input fits in memory, its keys go to the left's scans as filters. If not, both inputs go
 * to disk by the hash of their keys, and each pair of partitions is joined alone.
 */
public final class HashJoin {
    private static final String PURPOSE = "a join";
    private static final int MIN_FAN_OUT = 8;
    private static final int PAIRS_PER_MORSEL = 1 << 16;

    private final QueryContext context;
    private final Counters counters;
    private final Plan.Join join;
    private final JoinShape shape;
    private final BiFunction<Plan, List<OnColumn>, Source> inputs;

    /** {@code output} is those of the join's columns that are wanted; {@code inputs} opens a plan under filters. */
    public HashJoin(
            QueryContext context,
            Counters counters,
            Plan.Join join,
            List<Column> output,
            BiFunction<Plan, List<OnColumn>, Source> inputs) {
        this.context = context;
        this.counters = counters;
        this.join = join;
        this.shape = new JoinShape(join, output);
        this.inputs = inputs;
    }

    /** {@code filters} are on the join's output. */
    public Source open(List<OnColumn> filters) {
        Reservation memory = context.reserve(PURPOSE);
        Partitions buildParts = new Partitions(context, counters, Layout.lanes(shape.build.columns()), shape.buildKeys);
        BuildInput build = new BuildInput(shape, memory, buildParts);
        context.run(inputs.apply(join.right(), handDown(filters, false)), build);
        Probe.BuildSummary summary = build.summary();
        if (summary.isEmpty() && shape.dropsUnmatchedProbeRows()) {
            return Sources.empty();
        }
        List<OnColumn> probeFilters = handDown(filters, true);
        if (build.spilled()) {
            return joinPartitions(buildParts, summary, inputs.apply(join.left(), probeFilters));
        }
        JoinTable table = table(build.takeChunks(), memory, true);
        if (shape.dropsUnmatchedProbeRows()) {
            probeFilters.addAll(table.filters(shape));
        }
        Source probed = forAllWorkers(inputs.apply(join.left(), probeFilters), table)
                .through(out -> new Probe(shape, table, summary, context, out));
        return Sources.closing(
                shape.emitsBuildRows() ? Barrier.between(context, probed, new BuildRows(shape, table)) : probed,
                memory::close);
    }

    /** A small input whose rows each meet many is cut finer, or one worker would be left with all the pairs. */
    private Source forAllWorkers(Source probe, JoinTable table) {
        int fanOut = table.rowsPerKey();
        return probe.parallelism() >= 2 * context.parallelism() || fanOut < MIN_FAN_OUT || !shape.triesManyPairs()
                ? probe
                : new Recut(context, probe, Math.clamp(PAIRS_PER_MORSEL / fanOut, 1, Batch.MAX_ROWS));
    }

    /** The filters that may act on one input: on its columns, or on a key through the other side's equal one. */
    private List<OnColumn> handDown(List<OnColumn> filters, boolean toLeft) {
        // Removing rows of a side that an outer join pads would turn matches into padded rows.
        boolean leftIsSafe = join.kind() != JoinKind.RIGHT && join.kind() != JoinKind.FULL;
        boolean rightIsSafe = shape.dropsUnmatchedProbeRows();
        List<OnColumn> result = new ArrayList<>();
        for (OnColumn filter : filters) {
            boolean onLeft = shape.probe.contains(filter.column());
            if (!(onLeft ? leftIsSafe : rightIsSafe && shape.build.contains(filter.column()))) {
                continue;
            }
            if (onLeft == toLeft) {
                result.add(filter);
            } else if (join.kind() != JoinKind.NULL_AWARE_MARK) {
                for (JoinKey key : shape.keys) {
                    if (filter.column().equals(onLeft ? key.left() : key.right())) {
                        result.add(new OnColumn(onLeft ? key.right() : key.left(), filter.filter()));
                    }
                }
            }
        }
        return result;
    }

    private JoinTable table(List<Batch> chunks, Reservation memory, boolean inParallel) {
        int rows = chunks.stream().mapToInt(Batch::size).reduce(0, Math::addExact);
        List<Lane> lanes = Layout.lanes(shape.build.columns());
        Vector[] columns = new Vector[lanes.size()];
        IntConsumer concatenate =
                column -> columns[column] = Columns.concatenate(chunks, column, lanes.get(column), rows);
        if (inParallel && chunks.size() > 2) {
            context.parallel(columns.length, concatenate);
        } else {
            IntStream.range(0, columns.length).forEach(concatenate);
        }
        JoinTable table = new JoinTable(shape, new Batch(rows, List.of(columns)), context);
        memory.resize(Arrays.stream(columns).mapToLong(Vector::flatBytes).sum() + table.indexBytes());
        return table;
    }

    private Source joinPartitions(Partitions buildParts, Probe.BuildSummary summary, Source left) {
        Partitions probeParts = new Partitions(context, counters, Layout.lanes(shape.probe.columns()), shape.probeKeys);
        context.run(left, probeParts::open);
        int[] used = IntStream.range(0, Partitioner.COUNT)
                .filter(partition -> !buildParts.isEmpty(partition) || !probeParts.isEmpty(partition))
                .toArray();
        return new NumberedSource(used.length) {
            @Override
            protected MorselReader openReader() {
                Reservation memory = context.reserve(PURPOSE);
                return (morsel, out) -> {
                    JoinTable table = table(load(buildParts, used[morsel], memory), memory, false);
                    probeParts.read(used[morsel], new Probe(shape, table, summary, context, out)::accept);
                    if (shape.emitsBuildRows()) {
                        Probe.emitBuildRows(shape, table, 0, table.rows.size(), out);
                    }
                    memory.close();
                };
            }

            @Override
            public void close() {
                buildParts.close();
                probeParts.close();
            }
        };
    }

    private static List<Batch> load(Partitions parts, int partition, Reservation memory) {
        List<Batch> chunks = new ArrayList<>();
        long[] bytes = {0};
        parts.read(partition, chunk -> {
            bytes[0] += chunk.columns().stream().mapToLong(Vector::flatBytes).sum();
            memory.resize(2 * bytes[0]);
            chunks.add(chunk);
        });
        return chunks;
    }
}
