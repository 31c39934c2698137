package dev.firn.engine.execute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.memory.MemoryBudget;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.pipeline.Workers;
import dev.firn.functions.aggregate.CountRows;
import dev.firn.functions.aggregate.MaxBytes;
import dev.firn.functions.aggregate.MaxExact;
import dev.firn.functions.aggregate.MinExact;
import dev.firn.functions.aggregate.SumExact;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.routine.AggregateRoutine;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.JoinKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Aggregation and joins against their definitions, in memory and spilled, on few workers and on many. */
class PlanRunnerTest {
    private record Table(Plan.Scan scan, List<List<Value>> rows) {
        Column column(int index) {
            return scan.output().get(index);
        }
    }

    @Property(tries = 80, seed = "3")
    void groupsAreRight(@ForAll Random random) {
        int keys = random.nextInt(4);
        List<Supplier<Value>> columns = new ArrayList<>();
        List<DataType> types = new ArrayList<>(keyTypes(keys, random));
        types.addAll(List.of(DataType.INTEGER, DataType.VARCHAR));
        types.forEach(type -> columns.add(RandomRows.column(type.lane(), random)));
        Table table = table(0, types, RandomRows.rows(columns, random.nextInt(6) == 0 ? 0 : random.nextInt(9000)));
        boolean withText = random.nextBoolean();
        List<Plan.Measure> measures = new ArrayList<>();
        for (Class<?> aggregate :
                List.of(CountRows.class, SumExact.class, MinExact.class, withText ? MaxBytes.class : MaxExact.class)) {
            Column argument = table.column(aggregate == MaxBytes.class ? keys + 1 : keys);
            measures.add(new Plan.Measure(
                    new Column(100 + measures.size(), argument.type()),
                    new Expr.Aggregate(AggregateRoutine.id(aggregate), List.of(argument), false, argument.type())));
        }

        Map<List<Value>, List<List<Value>>> groups =
                new HashMap<>(keys == 0 ? Map.of(List.of(), new ArrayList<>()) : Map.of());
        table.rows()
                .forEach(row -> groups.computeIfAbsent(normal(row.subList(0, keys)), _ -> new ArrayList<>())
                        .add(row));
        List<List<Value>> expected = new ArrayList<>();
        groups.forEach((key, rows) -> expected.add(concat(
                key,
                Arrays.asList(
                        Int128.of(values(rows, keys).count()),
                        values(rows, keys)
                                .map(Int128.class::cast)
                                .reduce(Int128::add)
                                .orElse(null),
                        values(rows, keys).min(Value::compareTo).orElse(null),
                        values(rows, withText ? keys + 1 : keys)
                                .max(Value::compareTo)
                                .orElse(null)))));

        Plan plan = new Plan.Aggregate(table.scan(), table.scan().output().subList(0, keys), measures);
        assertThat(counted(run(plan, List.of(table), random))).isEqualTo(counted(expected));
    }

    @Test
    void manyGroupsAreFinishedByPartition() {
        Random random = new Random(1);
        int distinct = 300_000;
        List<List<Value>> rows = IntStream.range(0, 2 * distinct)
                .mapToObj(row -> List.<Value>of(Bytes.of("key" + row % distinct), Int128.of(row)))
                .toList();
        Table table = table(0, List.of(DataType.VARCHAR, DataType.INTEGER), rows);
        Expr.Aggregate sum = new Expr.Aggregate(
                AggregateRoutine.id(SumExact.class), List.of(table.column(1)), false, DataType.INTEGER);
        Plan plan = new Plan.Aggregate(
                table.scan(),
                List.of(table.column(0)),
                List.of(new Plan.Measure(new Column(100, DataType.INTEGER), sum)));

        List<List<Value>> expected = IntStream.range(0, distinct)
                .mapToObj(key -> List.<Value>of(Bytes.of("key" + key), Int128.of(2L * key + distinct)))
                .toList();
        assertThat(counted(run(plan, List.of(table), random)).equals(counted(expected)))
                .isTrue();
    }

    @Property(tries = 250, seed = "5")
    void joinsAreRight(@ForAll Random random) {
        JoinKind kind = JoinKind.values()[random.nextInt(JoinKind.values().length)];
        boolean nullAware = kind == JoinKind.NULL_AWARE_MARK;
        int keyCount = nullAware ? 1 : random.nextInt(3);
        List<DataType> types = new ArrayList<>(keyTypes(keyCount, random));
        types.add(random.nextBoolean() ? DataType.INTEGER : DataType.VARCHAR);
        List<Supplier<Value>> columns = types.stream()
                .map(type -> RandomRows.column(type.lane(), random))
                .toList();
        Table left = table(0, types, RandomRows.rows(columns, random.nextInt(120)));
        Table right = table(1, types, RandomRows.rows(columns, random.nextInt(random.nextBoolean() ? 3 : 120)));
        List<Plan.JoinKey> keys = IntStream.range(0, keyCount)
                .mapToObj(key ->
                        new Plan.JoinKey(left.column(key), right.column(key), !nullAware && random.nextInt(4) == 0))
                .toList();
        Expr residual = nullAware || random.nextBoolean()
                ? Expr.TRUE
                : new Expr.Compare(Comparison.LESS, left.column(keyCount), right.column(keyCount));
        Column mark = nullAware || kind == JoinKind.MARK ? new Column(100, DataType.BOOLEAN) : null;
        Plan.Join join = new Plan.Join(kind, left.scan(), right.scan(), keys, residual, mark);

        if (kind == JoinKind.SINGLE
                && left.rows().stream()
                        .anyMatch(row -> matches(join, row, right.rows()).size() > 1)) {
            assertThatThrownBy(() -> run(join, List.of(left, right), random)).hasMessageContaining("more than one row");
        } else {
            assertThat(counted(run(join, List.of(left, right), random))).isEqualTo(counted(naive(join, left, right)));
        }
    }

    private static List<List<Value>> naive(Plan.Join join, Table left, Table right) {
        List<Value> nulls = Collections.nCopies(left.scan().output().size(), null);
        List<List<Value>> result = new ArrayList<>();
        Set<List<Value>> matchedRight = new HashSet<>();
        for (List<Value> row : left.rows()) {
            List<List<Value>> found = matches(join, row, right.rows());
            matchedRight.addAll(found);
            Value any = found.isEmpty() ? Int128.ZERO : Int128.ONE;
            boolean unknown = found.isEmpty()
                    && right.rows().stream().anyMatch(other -> other.getFirst() == null || row.getFirst() == null);
            result.addAll(
                    switch (join.kind()) {
                        case INNER, RIGHT ->
                            found.stream().map(other -> concat(row, other)).toList();
                        case LEFT, FULL, SINGLE ->
                            (found.isEmpty() ? List.of(nulls) : found)
                                    .stream().map(other -> concat(row, other)).toList();
                        case SEMI, ANTI -> found.isEmpty() == (join.kind() == JoinKind.ANTI) ? List.of(row) : List.of();
                        case MARK -> List.of(concat(row, List.of(any)));
                        case NULL_AWARE_MARK -> List.of(concat(row, Collections.singletonList(unknown ? null : any)));
                        case RIGHT_SEMI, RIGHT_ANTI -> List.of();
                    });
        }
        for (List<Value> row : right.rows()) {
            if (join.kind() == (matchedRight.contains(row) ? JoinKind.RIGHT_SEMI : JoinKind.RIGHT_ANTI)) {
                result.add(row);
            } else if (!matchedRight.contains(row) && (join.kind() == JoinKind.RIGHT || join.kind() == JoinKind.FULL)) {
                result.add(concat(nulls, row));
            }
        }
        return result;
    }

    private static List<List<Value>> matches(Plan.Join join, List<Value> row, List<List<Value>> candidates) {
        List<Expr> conditions = new ArrayList<>(List.of(join.residual()));
        for (Plan.JoinKey key : join.keys()) {
            conditions.add(
                    key.nullsEqual()
                            ? new Expr.NotDistinct(key.left(), key.right())
                            : new Expr.Compare(Comparison.EQUAL, key.left(), key.right()));
        }
        return candidates.stream()
                .filter(other -> Interpreter.isTrue(
                        Interpreter.evaluate(Exprs.and(conditions), id -> (id < 10 ? row : other).get(id % 10))))
                .toList();
    }

    private static List<List<Value>> run(Plan plan, List<Table> tables, Random random) {
        List<List<Value>> result = Collections.synchronizedList(new ArrayList<>());
        MemoryBudget memory = new MemoryBudget(1L << 30);
        try (Workers workers =
                        new Workers(1 + random.nextInt(6), memory, Path.of(System.getProperty("java.io.tmpdir")));
                QueryContext context = new QueryContext(workers, random.nextInt(3) == 0)) {
            ScanProvider scans = (scan, filters, _) -> applying(
                    filters,
                    scan,
                    Sources.of(RandomRows.batches(
                            Layout.lanes(scan.output()),
                            tables.get(scan.source()).rows(),
                            random)));
            new PlanRunner(context, scans)
                    .run(
                            plan,
                            () -> batch -> IntStream.range(0, batch.size())
                                    .forEach(row -> result.add(RandomRows.row(batch, row))));
        }
        assertThat(memory.used()).isZero();
        return result;
    }

    /** Applies every run-time filter both to each row and to that row's bounds, as eagerly as a scan could. */
    private static Source applying(List<RuntimeFilter.OnColumn> filters, Plan.Scan scan, Source source) {
        Source result = source;
        for (RuntimeFilter.OnColumn filter : filters) {
            result = result.through(out -> batch -> {
                Vector values = batch.column(scan.output().indexOf(filter.column()));
                int[] rows = new int[batch.size()];
                int[] kept = Arrays.stream(rows, 0, filter.filter().select(values, rows))
                        .filter(row -> filter.filter().mightMatch(Bounds.of(values.get(row))))
                        .toArray();
                BatchBuffer buffer = new BatchBuffer(Layout.lanes(scan.output()));
                buffer.gather(batch, kept, 0, kept.length);
                Sources.push(buffer.view(), 0, kept.length, out);
            });
        }
        return result;
    }

    private static List<DataType> keyTypes(int count, Random random) {
        List<DataType> choices = List.of(DataType.INTEGER, DataType.INTEGER, DataType.VARCHAR, DataType.FLOAT);
        return random.ints(count, 0, choices.size()).mapToObj(choices::get).toList();
    }

    private static Table table(int source, List<DataType> types, List<List<Value>> rows) {
        List<Column> columns = IntStream.range(0, types.size())
                .mapToObj(index -> new Column(10 * source + index, types.get(index)))
                .toList();
        return new Table(new Plan.Scan(source, "T", List.of(), Expr.TRUE, columns), rows);
    }

    private static Stream<Value> values(List<List<Value>> rows, int column) {
        return rows.stream().map(row -> row.get(column)).filter(Objects::nonNull);
    }

    private static List<Value> normal(List<Value> row) {
        return row.stream()
                .map(value -> value instanceof Real(double real) ? new Real(real + 0.0) : value)
                .toList();
    }

    private static List<Value> concat(List<Value> first, List<Value> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static Map<List<Value>, Long> counted(List<List<Value>> rows) {
        return rows.stream().collect(Collectors.groupingBy(PlanRunnerTest::normal, Collectors.counting()));
    }
}
