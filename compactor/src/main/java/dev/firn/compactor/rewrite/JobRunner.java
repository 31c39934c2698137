package dev.firn.compactor.rewrite;

import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.execute.PlanRunner;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.Workers;
import dev.firn.engine.scan.TableScan;
import dev.firn.engine.write.TableWriter;
import dev.firn.engine.write.WriteTarget;
import dev.firn.functions.expression.Expr;
import dev.firn.metadata.transaction.TableView;
import dev.firn.sql.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Runs jobs on this node, through the engine's own scan, sort and write. */
public record JobRunner(Workers workers, Storage storage, Supplier<String> newFileKey) {
    /** {@code checkCancelled} is called for each batch, and throws to give up. The files are then deleted. */
    TableDelta run(TableView table, Job job, Pace pace, Runnable checkCancelled) {
        List<Plan.ScanColumn> columns = new ArrayList<>();
        for (StoredColumn column : table.columns()) {
            columns.add(
                    new Plan.ScanColumn(new Expr.Column(columns.size(), column.type()), column.field(), column.name()));
        }
        Plan.Scan scan = new Plan.Scan(
                0,
                table.table().name(),
                columns,
                Expr.TRUE,
                columns.stream().map(Plan.ScanColumn::column).toList());
        UnaryOperator<Operator> paced = next -> new Relay(next) {
            @Override
            public void beginMorsel(int morsel) {
                pace.spend(Pace.VALUES_PER_FILE);
                next.beginMorsel(morsel);
            }

            @Override
            public void accept(Batch batch) {
                checkCancelled.run();
                pace.spend((long) batch.size() * columns.size());
                next.accept(batch);
            }
        };
        try (QueryContext context = new QueryContext(workers, false)) {
            TableWriter writer = new TableWriter(
                    context, new WriteTarget(storage, table.columns(), job.maxPartitionRows(), newFileKey));
            PlanRunner plans = new PlanRunner(
                    context,
                    (read, filters, counters) -> new TableScan(
                                    context, storage, table.columns(), job.inputs(), read, filters, true, counters)
                            .through(paced));
            plans.run(job.arrange().apply(scan), () -> paced.apply(writer.open()));
            TableDelta written = writer.finish();
            Map<String, FileStats> labelled = new HashMap<>(written.newFiles());
            labelled.replaceAll((_, stats) -> job.label().apply(stats));
            return new TableDelta(written.added(), List.of(), labelled);
        }
    }

    /** Only for files that no commit can name. */
    void discard(TableDelta written) {
        written.newFiles().keySet().forEach(storage.store()::delete);
    }
}
