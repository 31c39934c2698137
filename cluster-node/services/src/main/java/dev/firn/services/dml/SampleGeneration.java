package dev.firn.services.dml;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.query.Input;
import dev.firn.services.query.QueryRunner;
import dev.firn.services.sample.SampleTables;
import dev.firn.services.sample.TpchRows;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fills a sample table, in a transaction of its own, for the statement that first needs it. */
public final class SampleGeneration {
    private static final Logger LOG = LoggerFactory.getLogger(SampleGeneration.class);
    private static final double GIGABYTE = 1 << 30;

    private SampleGeneration() {}

    /** Whoever else needs the table waits for its lock, and then finds it filled. */
    public static void run(StatementContext context, long tableId) {
        Metadata metadata = context.node().metadata();
        try (Transaction transaction = metadata.begin()) {
            Duration timeout = Duration.ofSeconds(context.parameters().number(Parameters.LOCK_TIMEOUT));
            transaction.lock(
                    metadata.catalog().live(tableId), context.origin(), timeout, context.execution()::checkCancelled);
            context.retakeSnapshot(transaction);
            CatalogObject table = context.snapshot().catalog().live(tableId);
            Optional<TpchRows> pending = SampleTables.pending(table);
            if (pending.isPresent()) {
                TableDelta rows = generate(context, table, pending.get());
                Writing.commitOrDiscard(
                        context,
                        rows,
                        () -> transaction.commit(context.origin(), change -> {
                            change.load(table, rows);
                            SampleTables.markGenerated(change.draft(), tableId);
                            return true;
                        }));
            }
        } finally {
            context.tally().setActivity(null);
            context.dropSnapshot();
        }
    }

    private static TableDelta generate(StatementContext context, CatalogObject table, TpchRows rows) {
        Catalog catalog = context.snapshot().catalog();
        String name = catalog.qualifiedName(table);
        requireSpace(context, name, rows.bytesNeeded());
        List<Plan.ScanColumn> fields = table.columns().stream()
                .map(column ->
                        new Plan.ScanColumn(new Expr.Column(column.id(), column.type()), column.id(), column.name()))
                .toList();
        List<Expr.Column> columns = fields.stream().map(Plan.ScanColumn::column).toList();
        AtomicInteger loggedTenths = new AtomicInteger(-1);
        IntConsumer report = percent -> {
            String activity = percent < 100 ? "Generating " + name + ": " + percent + "%" : "Writing " + name;
            context.tally().setActivity(activity);
            if (loggedTenths.getAndAccumulate(percent / 10, Math::max) < percent / 10) {
                LOG.info(activity);
            }
        };
        report.accept(0);
        QueryRunner runner = new QueryRunner(context);
        int source = runner.inputs().add(new Input.Feed(() -> rows.open(Layout.lanes(columns), report)));
        Plan scan = new Plan.Scan(source, name, fields, Expr.TRUE, columns);
        Plan plan = rows.sortColumn()
                .map(key -> columns.get(Names.column(table.columns(), key).id()))
                .<Plan>map(key -> new Plan.Sort(scan, List.of(new Plan.SortKey(key, false, false))))
                .orElse(scan);
        return runner.write(plan, Writing.output(catalog, table, table.columns()))
                .delta();
    }

    private static void requireSpace(StatementContext context, String name, long needed) {
        try {
            long free = Files.getFileStore(
                            Files.createDirectories(context.node().workers().spillFolder()))
                    .getUsableSpace();
            if (free < needed) {
                throw ErrorCode.STORAGE_FAILURE.error(String.format(
                        Locale.ROOT,
                        "Generating %s needs up to %.1f GB of disk, and the node has %.1f GB free. Try a smaller scale.",
                        name,
                        needed / GIGABYTE,
                        free / GIGABYTE));
            }
        } catch (IOException e) {
            throw ErrorCode.STORAGE_FAILURE.error("Cannot tell how much disk is free: " + e.getMessage(), e);
        }
    }
}
