package dev.firn.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.execute.PlanRunner;
import dev.firn.engine.execute.RandomRows;
import dev.firn.engine.execute.ScanProvider;
import dev.firn.engine.memory.MemoryBudget;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.pipeline.Workers;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.ScanColumn;
import dev.firn.sql.plan.Plan.SortKey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Runs plans over one table in memory, and gives their rows in the order of their morsels. */
public final class OrderedRun {
    private OrderedRun() {}

    public static Scan scan(List<DataType> types) {
        List<ScanColumn> columns = IntStream.range(0, types.size())
                .mapToObj(field -> new ScanColumn(new Column(field, types.get(field)), field, "C" + field))
                .toList();
        return new Scan(
                0,
                "T",
                columns,
                Expr.TRUE,
                columns.stream().map(ScanColumn::column).toList());
    }

    /** The scan drops every row that a runtime filter would let it drop. */
    public static List<List<Value>> run(Plan plan, List<List<Value>> rows, Random random) {
        Map<Integer, List<List<Value>>> byMorsel = Collections.synchronizedMap(new TreeMap<>());
        MemoryBudget memory = new MemoryBudget(1L << 30);
        try (Workers workers =
                        new Workers(1 + random.nextInt(4), memory, Path.of(System.getProperty("java.io.tmpdir")));
                QueryContext context = new QueryContext(workers, random.nextInt(3) == 0)) {
            ScanProvider scans =
                    (scan, filters, _) -> Sources.of(RandomRows.batches(Layout.lanes(scan.output()), rows, random))
                            .through(out -> batch -> pushWanted(batch, filters, out));
            new PlanRunner(context, scans).run(plan, () -> new Operator() {
                private List<List<Value>> current = new ArrayList<>();

                @Override
                public void beginMorsel(int morsel) {
                    current = new ArrayList<>();
                    byMorsel.put(morsel, current);
                }

                @Override
                public void accept(Batch batch) {
                    assertThat(batch.size()).isBetween(1, Batch.MAX_ROWS);
                    IntStream.range(0, batch.size()).forEach(row -> current.add(RandomRows.row(batch, row)));
                }
            });
            assertThat(memory.used()).isZero();
        }
        return byMorsel.values().stream().flatMap(List::stream).toList();
    }

    private static void pushWanted(Batch batch, List<RuntimeFilter.OnColumn> filters, Operator out) {
        int[] wanted = IntStream.range(0, batch.size())
                .filter(row -> filters.stream()
                        .allMatch(each -> each.filter()
                                .mightMatch(Bounds.of(
                                        batch.column(each.column().id()).get(row)))))
                .toArray();
        BatchBuffer kept =
                new BatchBuffer(batch.columns().stream().map(Vector::lane).toList());
        kept.gather(batch, wanted, 0, wanted.length);
        Sources.push(kept.view(), 0, wanted.length, out);
    }

    /** The definition of an order. A column's id is its position. */
    public static Comparator<List<Value>> comparator(List<SortKey> keys) {
        Comparator<List<Value>> order = (_, _) -> 0;
        for (SortKey key : keys) {
            Comparator<Value> values = key.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
            order = order.thenComparing(
                    row -> row.get(key.column().id()),
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return order;
    }
}
