package dev.firn.warehouse.node;

import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.execute.PlanRunner;
import dev.firn.engine.execute.ScanProvider;
import dev.firn.engine.format.FileFormat;
import dev.firn.engine.load.FileSource;
import dev.firn.engine.load.StageAddress;
import dev.firn.engine.load.StagedLoad;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.scan.SharedKeys;
import dev.firn.engine.scan.TableScan;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.engine.write.TableWriter;
import dev.firn.engine.write.WriteTarget;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan.Exchange;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.ScanColumn;
import dev.firn.sql.plan.Plans;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.exchange.Shuffle;
import dev.firn.warehouse.fragment.Fragment;
import dev.firn.warehouse.fragment.Job;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.fragment.Report;
import dev.firn.warehouse.fragment.Team;
import dev.firn.warehouse.fragment.Work;
import dev.firn.warehouse.transport.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a node's share of a job, on the calling thread and the node's workers. */
final class FragmentRunner {
    private final Storage storage;
    private final Supplier<String> newFileKey;
    private final StageAddress.Opener stages;
    private final Wire wire;
    private final Supplier<Transport> transport;

    FragmentRunner(
            Storage storage,
            Supplier<String> newFileKey,
            StageAddress.Opener stages,
            Wire wire,
            Supplier<Transport> transport) {
        this.storage = storage;
        this.newFileKey = newFileKey;
        this.stages = stages;
        this.wire = wire;
        this.transport = transport;
    }

    /** Closes the share's context and completes its report, whatever happens. */
    void run(Share share, Job job, Channel channel) {
        try {
            share.report.complete(new Running(share, job, channel).run());
        } catch (RuntimeException | Error e) {
            share.report.complete(Report.failed(Failures.forUser(e)));
        }
    }

    private final class Running implements ScanProvider {
        private final Share share;
        private final Job job;
        private final Fragment fragment;
        private final Team team;
        private final int self;
        private final Channel channel;
        private final QueryContext context;
        private final Storage tables;
        private final PlanRunner plans;
        private final ScanShares shares;
        private @Nullable Shuffle shuffle;
        private @Nullable FileSource files;

        Running(Share share, Job job, Channel channel) {
            this.share = share;
            this.job = job;
            this.fragment = job.fragment();
            this.team = job.team();
            this.self = team.nodes().indexOf(wire.self());
            this.channel = channel;
            this.shares = new ScanShares(job, self, share, wire);
            this.context = share.context;
            this.tables = storage.view(fragment.warehouseId());
            this.plans = new PlanRunner(
                    context,
                    this,
                    (exchange, input) -> Objects.requireNonNull(shuffle).open(exchange, input));
        }

        Report run() {
            ChangeWriter.Outcome written = null;
            Report.Failure failure = null;
            try (context;
                    Shuffle _ = joinTeam()) {
                share.listening.complete(null);
                written = produce();
            } catch (RuntimeException | Error e) {
                failure = Report.Failure.of(Failures.forUser(e));
            }
            List<Work> operators = new ArrayList<>();
            List<int[]> scanned = new ArrayList<>();
            Plans.forEach(fragment.plan(), operator -> {
                operators.add(Work.of(plans.profile().of(operator)));
                scanned.add(shares.partitionsScanned(operator));
            });
            return new Report(
                    failure,
                    Work.of(context.counters()),
                    operators,
                    scanned,
                    written,
                    files == null ? List.of() : files.summaries());
        }

        private @Nullable Shuffle joinTeam() {
            shares.fillQueues();
            if (Plans.anyNode(fragment.plan(), Exchange.class::isInstance)) {
                shuffle = new Shuffle(context, transport.get(), team, self, share.everyoneListens);
            }
            return shuffle;
        }

        private ChangeWriter.@Nullable Outcome produce() {
            return switch (fragment.output()) {
                case Output.Rows _ -> {
                    plans.run(fragment.plan(), channel.rows());
                    yield null;
                }
                case Output.Insert table -> insert(table);
                case Output.Load(Output.Insert table, StagedLoad load) -> {
                    files = new FileSource(
                            stages.open(load.stage(), load.share(self - team.lead(), team.workerCount())),
                            FileFormat.of(load.formatOptions()).reading(),
                            load.request(),
                            FileSource.CHUNK_BYTES);
                    yield insert(table);
                }
                case Output.Change change -> {
                    ChangeWriter writer = new ChangeWriter(
                            context,
                            target(change.table()),
                            job.partitionsOf(change.source()),
                            change.updatedFields(),
                            change.failsOnDuplicates());
                    plans.run(fragment.plan(), writer);
                    yield writer.finish();
                }
            };
        }

        private ChangeWriter.Outcome insert(Output.Insert table) {
            TableWriter writer = new TableWriter(context, target(table));
            plans.run(fragment.plan(), writer);
            TableDelta delta = writer.finish();
            return new ChangeWriter.Outcome(delta, delta.addedRows(), 0, 0, 0);
        }

        private WriteTarget target(Output.Insert table) {
            return new WriteTarget(tables, table.columns(), table.maxPartitionRows(), newFileKey);
        }

        @Override
        public Optional<SharedKeys> sharedKeys(Scan scan, Column key) {
            return fragment.tables().getOrDefault(scan.source(), List.of()).stream()
                    .filter(column -> fragment.prunes() && self >= team.lead() && column.field() == scan.fieldOf(key))
                    .findFirst()
                    .flatMap(column -> SharedKeys.of(context, tables, column, job.partitionsOf(scan.source())));
        }

        @Override
        public Source open(Scan scan, List<RuntimeFilter.OnColumn> filters, Counters counters) {
            List<StoredColumn> columns = fragment.tables().get(scan.source());
            if (files != null) {
                return feed(scan, files);
            } else if (columns == null) {
                return self == Team.SESSION ? feed(scan, channel.feed(scan.source())) : Sources.empty();
            } else if (self < team.lead()) {
                return Sources.empty();
            }
            return shares.open(
                    scan,
                    filters,
                    all -> new TableScan(
                            context,
                            tables,
                            columns,
                            job.partitionsOf(scan.source()),
                            scan,
                            all,
                            fragment.prunes(),
                            counters));
        }

        private static Source feed(Scan scan, Source rows) {
            int[] fields = scan.columns().stream().mapToInt(ScanColumn::field).toArray();
            return PlanRunner.filtered(scan, rows.through(next -> new Relay(next) {
                @Override
                public void accept(Batch batch) {
                    next.accept(Layout.pick(batch, fields));
                }
            }));
        }
    }
}
