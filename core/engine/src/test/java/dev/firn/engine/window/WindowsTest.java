package dev.firn.engine.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.engine.execute.RandomRows;
import dev.firn.engine.sort.OrderedRun;
import dev.firn.functions.aggregate.CountRows;
import dev.firn.functions.aggregate.MaxBytes;
import dev.firn.functions.aggregate.SumExact;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.routine.AggregateRoutine;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.WindowCall;
import dev.firn.sql.plan.WindowFunction;
import dev.firn.sql.plan.WindowFunction.Edge;
import dev.firn.sql.plan.WindowFunction.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Functions over frames, against frames found by testing every pair of rows. */
class WindowsTest {
    private static final Scan TABLE = OrderedRun.scan(List.of(
            DataType.INTEGER,
            DataType.INTEGER,
            DataType.INTEGER,
            DataType.VARCHAR,
            DataType.INTEGER,
            DataType.INTEGER,
            DataType.INTEGER));
    private static final Column PARTITION = TABLE.output().get(0);
    private static final Column KEY = TABLE.output().get(1);
    private static final Column NUMBER = TABLE.output().get(2);
    private static final Column TEXT = TABLE.output().get(3);
    private static final Column POSITION = TABLE.output().get(4);
    private static final Column LOW_LIMIT = TABLE.output().get(5);
    private static final Column HIGH_LIMIT = TABLE.output().get(6);

    @Property(tries = 150, seed = "1")
    void framesAreRight(@ForAll Random random) {
        boolean byRows = random.nextBoolean();
        SortKey key = new SortKey(KEY, random.nextBoolean(), random.nextBoolean());
        List<SortKey> order = byRows ? List.of(key, new SortKey(POSITION, false, false)) : List.of(key);
        Frame frame = new Frame(edge(byRows, LOW_LIMIT, random), edge(byRows, HIGH_LIMIT, random));
        List<Column> partitionBy = random.nextBoolean() ? List.of(PARTITION) : List.of();
        List<List<Value>> rows = rows(random.nextInt(90), 4, random);
        List<WindowFunction> functions = List.of(
                over(SumExact.class, NUMBER, frame),
                over(CountRows.class, TEXT, frame),
                over(MaxBytes.class, TEXT, frame),
                new WindowFunction.NthValue(KEY, 2, true, true, frame));

        List<List<Value>> actual = OrderedRun.run(window(partitionBy, order, functions), rows, random);

        assertThat(actual).hasSameSizeAs(rows);
        for (List<Value> row : actual) {
            List<List<Value>> partition = partitionOf(row, rows, partitionBy, order);
            List<Value> own = row.subList(0, TABLE.output().size());
            List<List<Value>> inFrame = partition.stream()
                    .filter(other -> compare(other, frame.start(), own, partition, key) >= 0
                            && compare(other, frame.end(), own, partition, key) <= 0)
                    .toList();
            assertThat(row.subList(own.size(), row.size()))
                    .containsExactly(
                            sum(inFrame, NUMBER),
                            Int128.of(values(inFrame, TEXT).count()),
                            values(inFrame, TEXT).max(Value::compareTo).orElse(null),
                            values(inFrame.reversed(), KEY).skip(1).findFirst().orElse(null));
        }
    }

    /** Forced spilling, which a third of the runs have, cuts these partitions into slices of a few rows. */
    @Property(tries = 200, seed = "3")
    void ranksAndTotalsGoOnFromSliceToSlice(@ForAll Random random) {
        boolean byRows = random.nextBoolean();
        SortKey key = new SortKey(KEY, random.nextBoolean(), random.nextBoolean());
        List<SortKey> order = byRows ? List.of(key, new SortKey(POSITION, false, false)) : List.of(key);
        Comparator<List<Value>> comparator = OrderedRun.comparator(order);
        int offset = byRows ? random.nextInt(11) - 5 : 0;
        Edge end = byRows ? new WindowFunction.Rows(offset) : new WindowFunction.Peers();
        List<Column> partitionBy = random.nextBoolean() ? List.of(PARTITION) : List.of();
        List<List<Value>> rows = rows(random.nextInt(150), 3, random);
        List<WindowFunction> functions = List.of(
                WindowFunction.Ranking.RANK,
                WindowFunction.Ranking.DENSE_RANK,
                over(SumExact.class, POSITION, new Frame(new WindowFunction.Unbounded(), end)),
                new WindowFunction.Shift(POSITION, offset, null, false));

        List<List<Value>> actual = OrderedRun.run(window(partitionBy, order, functions), rows, random);

        assertThat(actual).hasSameSizeAs(rows);
        for (List<Value> row : actual) {
            List<Value> own = row.subList(0, TABLE.output().size());
            List<List<Value>> partition = partitionOf(own, rows, partitionBy, order);
            List<List<Value>> earlier = partition.stream()
                    .filter(other -> comparator.compare(other, own) < 0)
                    .toList();
            Set<List<Value>> earlierKeys = new TreeSet<>(comparator);
            earlierKeys.addAll(earlier);
            List<List<Value>> summed = partition.stream()
                    .filter(other -> compare(other, end, own, partition, key) <= 0)
                    .toList();
            int shifted = partition.indexOf(own) + offset;
            assertThat(row.subList(own.size(), row.size()))
                    .containsExactly(
                            Int128.of(earlier.size() + 1),
                            Int128.of(earlierKeys.size() + 1),
                            sum(summed, POSITION),
                            shifted < 0 || shifted >= partition.size()
                                    ? null
                                    : partition.get(shifted).get(POSITION.id()));
        }
    }

    @Property(tries = 2, seed = "2")
    void aPartitionIsNeverCutInTwo(@ForAll Random random) {
        List<List<Value>> rows = rows(210_000, 300, random);
        Map<Optional<Value>, Long> sizes = rows.stream()
                .collect(Collectors.groupingBy(row -> Optional.ofNullable(row.getFirst()), Collectors.counting()));
        Plan plan = window(
                List.of(PARTITION),
                List.of(new SortKey(KEY, false, false)),
                List.of(over(CountRows.class, POSITION, Frame.PARTITION)));

        List<List<Value>> actual = OrderedRun.run(plan, rows, random);

        assertThat(actual.size()).isEqualTo(rows.size());
        assertThat(actual.stream()
                        .filter(row -> !row.getLast().equals(Int128.of(sizes.get(Optional.ofNullable(row.getFirst())))))
                        .limit(1))
                .isEmpty();
    }

    /** Where another row lies against an edge of the current row's frame. */
    private static int compare(
            List<Value> other, Edge edge, List<Value> current, List<List<Value>> partition, SortKey key) {
        return switch (edge) {
            case WindowFunction.Unbounded _ -> 0;
            case WindowFunction.Rows(long offset) ->
                Long.compare(partition.indexOf(other), partition.indexOf(current) + offset);
            case WindowFunction.Peers _ -> OrderedRun.comparator(List.of(key)).compare(other, current);
            case WindowFunction.KeyLimit(Column limit) ->
                OrderedRun.comparator(List.of(key)).compare(other, Arrays.asList(null, current.get(limit.id())));
        };
    }

    private static Edge edge(boolean byRows, Column limit, Random random) {
        if (random.nextInt(3) == 0) {
            return new WindowFunction.Unbounded();
        } else if (byRows) {
            return new WindowFunction.Rows(random.nextInt(11) - 5);
        }
        return random.nextBoolean() ? new WindowFunction.Peers() : new WindowFunction.KeyLimit(limit);
    }

    /** The limits lie near the key, but do not rise in step with it. */
    private static List<List<Value>> rows(int count, int partitions, Random random) {
        Supplier<Value> numbers = RandomRows.column(Lane.INTEGER, random);
        Supplier<Value> texts = RandomRows.column(Lane.BYTES, random);
        List<List<Value>> rows = new ArrayList<>();
        for (int position = 0; position < count; position++) {
            int partition = random.nextInt(partitions);
            int key = random.nextInt(20);
            IntFunction<Value> near = distance -> key == 0 ? null : Int128.of(key + distance);
            rows.add(Arrays.asList(
                    partition == 0 ? null : Int128.of(partition),
                    near.apply(0),
                    numbers.get(),
                    texts.get(),
                    Int128.of(position),
                    near.apply(random.nextInt(7) - 3),
                    near.apply(random.nextInt(7) - 3)));
        }
        return rows;
    }

    private static Plan window(List<Column> partitionBy, List<SortKey> order, List<WindowFunction> functions) {
        List<WindowCall> calls = new ArrayList<>();
        for (WindowFunction function : functions) {
            DataType type = function instanceof WindowFunction.Aggregated aggregated
                    ? aggregated.call().type()
                    : KEY.type();
            calls.add(new WindowCall(new Column(100 + calls.size(), type), function));
        }
        return new Window(TABLE, partitionBy, order, calls);
    }

    private static WindowFunction over(Class<?> aggregate, Column argument, Frame frame) {
        DataType type = aggregate == CountRows.class ? DataType.COUNT : argument.type();
        return new WindowFunction.Aggregated(
                new Expr.Aggregate(AggregateRoutine.id(aggregate), List.of(argument), false, type), frame);
    }

    private static Stream<Value> values(List<List<Value>> rows, Column column) {
        return rows.stream().map(row -> row.get(column.id())).filter(Objects::nonNull);
    }

    private static Value sum(List<List<Value>> rows, Column column) {
        return values(rows, column).map(Int128.class::cast).reduce(Int128::add).orElse(null);
    }

    private static List<List<Value>> partitionOf(
            List<Value> row, List<List<Value>> rows, List<Column> partitionBy, List<SortKey> order) {
        return rows.stream()
                .filter(other -> partitionBy.isEmpty() || Objects.equals(other.getFirst(), row.getFirst()))
                .sorted(OrderedRun.comparator(order))
                .toList();
    }
}
