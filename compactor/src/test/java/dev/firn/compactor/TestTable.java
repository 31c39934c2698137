package dev.firn.compactor;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.compactor.rewrite.JobRunner;
import dev.firn.compactor.rewrite.Survey;
import dev.firn.compactor.rewrite.Urgency;
import dev.firn.engine.execute.PlanRunner;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Sink;
import dev.firn.engine.scan.TableScan;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.engine.write.TableWriter;
import dev.firn.engine.write.WriteTarget;
import dev.firn.functions.expression.Expr;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableView;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.sql.plan.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A table of one column, written and read with the real engine. */
record TestTable(Metadata metadata, JobRunner engine, CatalogObject table) {
    static final Origin USER = new Origin("statement", 1, "ANNA", "text");

    void insert(long from, long to) {
        insert(LongStream.range(from, to).<Value>mapToObj(Int128::of).toList());
    }

    void insert(List<Value> values) {
        DataType type = table.columns().getFirst().type();
        List<List<Expr>> rows = values.stream()
                .map(value -> List.<Expr>of(new Expr.Literal(value, type)))
                .toList();
        try (QueryContext context = new QueryContext(engine.workers(), false);
                Transaction transaction = metadata.begin();
                Snapshot snapshot = transaction.snapshot()) {
            TableWriter writer = new TableWriter(context, target(snapshot));
            run(context, new Plan.Values(List.of(new Expr.Column(0, type)), rows), writer);
            transaction.write(USER, snapshot, table, TableWrite.insert(writer.finish()));
            transaction.commit(USER);
        }
    }

    /** Deletes rows of the first partition by their number, and leaves the transaction open. */
    Transaction delete(long fromRow, long toRow) {
        Transaction transaction = metadata.begin();
        transaction.lock(table, USER, Duration.ZERO, () -> {});
        List<List<Expr>> rows = LongStream.range(fromRow, toRow)
                .mapToObj(row -> List.of(count(row), count(ChangeWriter.DELETE)))
                .toList();
        try (QueryContext context = new QueryContext(engine.workers(), false);
                Snapshot snapshot = transaction.snapshot()) {
            ChangeWriter writer = new ChangeWriter(
                    context, target(snapshot), snapshot.read(table).partitions(), List.of(), true);
            run(
                    context,
                    new Plan.Values(
                            List.of(new Expr.Column(0, DataType.COUNT), new Expr.Column(1, DataType.COUNT)), rows),
                    writer);
            transaction.write(
                    USER, snapshot, table, TableWrite.change(writer.finish().delta(), RowCounts.NONE));
        }
        return transaction;
    }

    List<PartitionVersion> partitions() {
        try (Snapshot snapshot = metadata.snapshot()) {
            return snapshot.read(table).partitions();
        }
    }

    /** In the table's order. */
    List<Long> values() {
        List<Long> values = new ArrayList<>();
        Expr.Column column = new Expr.Column(0, DataType.INTEGER);
        Plan.Scan scan =
                new Plan.Scan(0, "T", List.of(new Plan.ScanColumn(column, 0, "K")), Expr.TRUE, List.of(column));
        List<StoredColumn> columns = List.of(table.columns().getFirst().stored());
        try (QueryContext context = new QueryContext(engine.workers(), false)) {
            context.run(
                    new TableScan(
                            context,
                            engine.storage(),
                            columns,
                            partitions(),
                            scan,
                            List.of(),
                            true,
                            context.counters()),
                    () -> batch -> IntStream.range(0, batch.size())
                            .forEach(row -> values.add(((Int128) Objects.requireNonNull(
                                            batch.column(0).get(row)))
                                    .low())));
        }
        return values;
    }

    private WriteTarget target(Snapshot snapshot) {
        TableView view = snapshot.read(table);
        return new WriteTarget(
                engine.storage(),
                view.columns(),
                new Survey(snapshot.catalog(), view, Urgency.NOW).maxPartitionRows(),
                engine.newFileKey());
    }

    private static Expr count(long value) {
        return new Expr.Literal(Int128.of(value), DataType.COUNT);
    }

    private static void run(QueryContext context, Plan plan, Sink sink) {
        new PlanRunner(context, (_, _, _) -> {
                    throw new IllegalArgumentException("The plan reads no table");
                })
                .run(plan, sink);
    }
}
