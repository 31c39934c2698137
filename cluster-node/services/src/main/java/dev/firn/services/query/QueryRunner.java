package dev.firn.services.query;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Sink;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.transaction.TableView;
import dev.firn.services.access.Privilege;
import dev.firn.services.cluster.Member;
import dev.firn.services.compute.WarehouseSettings;
import dev.firn.services.compute.Warehouses;
import dev.firn.services.history.Tally;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.result.ResultCollector;
import dev.firn.services.result.StoredRows;
import dev.firn.services.reuse.ResultCache;
import dev.firn.services.reuse.ResultKey;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.Optimizer;
import dev.firn.warehouse.Warehouse;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.fragment.Fragment;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.fragment.Placement;
import dev.firn.warehouse.fragment.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.pekko.actor.Address;
import org.jspecify.annotations.Nullable;

/** Runs a statement's plans. */
public final class QueryRunner {
    /** In place of the source number of the table that a plan changes. */
    public static final int NO_TARGET = -1;

    private static final long NO_WAREHOUSE = 0;

    private final StatementContext context;
    private final boolean prunes;
    private final Inputs inputs;

    public QueryRunner(StatementContext context) {
        this.context = context;
        this.prunes = context.parameters().flag(Parameters.ENABLE_PRUNING);
        this.inputs = new Inputs(prunes);
    }

    public Inputs inputs() {
        return inputs;
    }

    /** The rows of the statement's own query, from the result cache if they are there. */
    public StoredRows answer(Plan plan) {
        ResultCache cache = context.node().results();
        Optional<String> key = context.parameters().flag(Parameters.USE_CACHED_RESULT)
                ? inputs.key(plan).flatMap(ResultKey::digest)
                : Optional.empty();
        Optional<StoredRows> cached = key.flatMap(digest -> cache.find(digest, Layout.lanes(plan.output())));
        if (cached.isPresent()) {
            context.tally()
                    .addStep(new Tally.Step(new Plan.Values(List.of(), List.of()), List.of(), Map.of()), Work.NONE);
            context.tally().setShortcut("QUERY RESULT REUSE");
            return cached.get();
        }
        long start = System.nanoTime();
        PreparedPlan prepared = prepare(plan, NO_TARGET);
        StoredRows rows = rows(prepared, false);
        if (Plans.scans(prepared.plan()).isEmpty() && !Plans.scans(plan).isEmpty()) {
            context.tally().setShortcut("METADATA-BASED RESULT");
        } else {
            key.ifPresent(digest -> cache.put(digest, rows, Duration.ofNanos(System.nanoTime() - start)));
        }
        return rows;
    }

    /** Rows for the caller to write, which needs a warehouse however they are made. */
    public StoredRows rowsToWrite(Plan plan) {
        return rows(prepare(plan, NO_TARGET), true);
    }

    private StoredRows rows(PreparedPlan prepared, boolean writes) {
        ResultCollector collector = new ResultCollector(
                Layout.lanes(prepared.plan().output()),
                context.node().executions().resultMemory(),
                context.node().workers().spillFolder());
        try {
            run(prepared, new Output.Rows(), collector, writes);
            return collector.finish();
        } catch (RuntimeException | Error e) {
            collector.discard();
            throw e;
        }
    }

    /** Runs a plan, and gives its rows to the sink. */
    public void into(Plan plan, Sink sink) {
        run(prepare(plan, NO_TARGET), new Output.Rows(), sink, false);
    }

    /** Up to that many rows, as constants. */
    public List<List<Literal>> literals(Plan plan, int limit) {
        StoredRows rows = rows(prepare(new Plan.Limit(plan, 0, limit), NO_TARGET), false);
        List<Expr.Column> columns = plan.output();
        List<List<Literal>> literals = new ArrayList<>();
        for (int index = 0; index < rows.pageCount(); index++) {
            Batch page = rows.page(index);
            for (int row = 0; row < page.size(); row++) {
                List<Literal> cells = new ArrayList<>();
                for (int column = 0; column < columns.size(); column++) {
                    Value value = page.column(column).get(row);
                    cells.add(new Literal(
                            value instanceof Bytes bytes ? bytes.copy() : value,
                            columns.get(column).type()));
                }
                literals.add(cells);
            }
        }
        rows.release();
        return literals;
    }

    /** Writes new files, which no commit names yet. */
    public ChangeWriter.Outcome write(Plan plan, Output output) {
        return writeThrough(plan, output).written();
    }

    /** The same, with what was found in each file. */
    public Channel load(Plan plan, Output.Load output) {
        return writeThrough(plan, output);
    }

    private Channel writeThrough(Plan plan, Output output) {
        int target = output instanceof Output.Change change ? change.source() : NO_TARGET;
        Channel channel = run(prepare(plan, target), output, null, true);
        ChangeWriter.Outcome written = channel.written();
        context.tally()
                .setWritten(
                        new RowCounts(written.inserted(), written.updated(), written.deleted()),
                        written.delta().bytesWritten());
        return channel;
    }
    /** Gives each scan a source number and a list of partitions of its own. Those that must agree on row ids share theirs. */
    public PreparedPlan prepare(Plan bound, int target) {
        Map<Integer, List<Plan.Scan>> scans = new HashMap<>();
        Plan plan = Plans.rewrite(Optimizer.optimize(bound, inputs::statistics), operator -> {
            if (!(operator instanceof Plan.Scan scan)) {
                return operator;
            }
            boolean shares = scan.source() == target || scan.columns().stream().anyMatch(Plan.ScanColumn::isRowId);
            int source =
                    shares || !scans.containsKey(scan.source()) ? scan.source() : inputs.add(inputs.get(scan.source()));
            List<Plan.Scan> readers = scans.computeIfAbsent(source, _ -> new ArrayList<>());
            if (!scan.isFetch()) {
                readers.add(scan);
            }
            return source == scan.source()
                    ? scan
                    : new Plan.Scan(source, scan.name(), scan.columns(), scan.filter(), scan.output());
        });
        PreparedPlan prepared =
                new PreparedPlan(plan, new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>());
        scans.forEach((source, readers) -> {
            context.execution().checkCancelled();
            switch (inputs.get(source)) {
                case Input.Feed feed -> prepared.feeds().put(source, feed.rows());
                case Input.Table table -> {
                    TableView view = table.view();
                    context.tally().addScan(view.table().id(), readers.getFirst());
                    prepared.tables().put(source, view.columns());
                    prepared.partitionsTotal().put(source, table.summary().partitions());
                    prepared.partitions()
                            .put(
                                    source,
                                    prunes && readers.size() == 1 ? view.prune(readers.getFirst()) : view.partitions());
                }
            }
        });
        return prepared;
    }

    /** A query that reads no partition and generates no rows wakes no warehouse. */
    private Channel run(PreparedPlan prepared, Output output, @Nullable Sink rows, boolean writes) {
        context.execution().checkCancelled();
        boolean makesRows = Plans.anyNode(
                prepared.plan(), operator -> operator instanceof Plan.Generate || operator instanceof Plan.Recursive);
        boolean scans = prepared.partitions().values().stream().anyMatch(partitions -> !partitions.isEmpty());
        if (!writes && !scans && !makesRows) {
            return runOn(NO_WAREHOUSE, List.of(), prepared, output, rows);
        }
        Catalog catalog = context.snapshot().catalog();
        WarehouseSettings warehouse = warehouse();
        boolean slight = !scans && !makesRows && prepared.feeds().isEmpty();
        try (Warehouses.Admission _ =
                context.node().warehouses().admit(warehouse, catalog, context.execution(), slight)) {
            List<Address> nodes = slight
                    ? List.of()
                    : context.node().warehouses().nodes(warehouse, catalog).stream()
                            .map(Member::address)
                            .toList();
            return runOn(warehouse.id(), nodes, prepared, output, rows);
        }
    }

    /** The session's warehouse, or the user's error if it has none that it may use. */
    public WarehouseSettings warehouse() {
        Catalog catalog = context.snapshot().catalog();
        return Optional.ofNullable(context.session().warehouse())
                .flatMap(name -> catalog.find(Catalog.ACCOUNT_ID, ObjectKind.WAREHOUSE, name, Catalog.NO_SESSION))
                .filter(context.rights()::sees)
                .map(found -> context.rights().require(Privilege.USAGE, found))
                .map(WarehouseSettings::new)
                .orElseThrow(
                        () -> ErrorCode.NO_WAREHOUSE.error(
                                "No active warehouse selected in the current session. Select an active warehouse with the 'use warehouse' command."));
    }

    private Channel runOn(
            long warehouseId, List<Address> nodes, PreparedPlan prepared, Output output, @Nullable Sink rows) {
        long start = System.nanoTime();
        Fragment fragment = new Fragment(
                warehouseId,
                prepared.plan(),
                prepared.tables(),
                output,
                prunes,
                context.parameters().flag(Parameters.FORCE_SPILL));
        Channel channel = new Channel(prepared.feeds(), rows);
        Placement placement = new Placement(
                nodes,
                inputs::statistics,
                inputs::partitionBounds,
                context.parameters().flag(Parameters.FORCE_DISTRIBUTION));
        Warehouse.Run run = context.node().warehouse().prepare(fragment, prepared.partitions(), channel, placement);
        try {
            context.execution().whileCancellable(run::cancel, run::await);
            return channel;
        } finally {
            context.tally().addExecution(System.nanoTime() - start);
            context.tally()
                    .addStep(
                            new Tally.Step(prepared.plan(), channel.operators(), prepared.partitionsTotal()),
                            channel.total());
        }
    }
}
