package dev.firn.warehouse.node;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.execute.PlanRunner;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.scan.TableScan;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.engine.write.TableWriter;
import dev.firn.engine.write.WriteTarget;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plans;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.exchange.Exchange;
import dev.firn.warehouse.fragment.Fragment;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.fragment.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Runs a fragment on the calling thread and the node's workers. */
public final class FragmentRunner {
    private final Storage storage;
    private final Supplier<String> newFileKey;
    private final Exchange exchange;

    public FragmentRunner(Storage storage, Supplier<String> newFileKey, Exchange exchange) {
        this.storage = storage;
        this.newFileKey = newFileKey;
        this.exchange = exchange;
    }

    /** Closes the context, and never throws. */
    ComputeProtocol.Reply run(
            long id, Fragment fragment, Map<Integer, List<PartitionVersion>> partitions, QueryContext context) {
        try {
            new Attempt(fragment, partitions, context, exchange.channel(id)).run();
            return new ComputeProtocol.Finished();
        } catch (RuntimeException | Error e) {
            FirnException failure = Failures.forUser(e);
            return new ComputeProtocol.Failed(failure.code(), failure.getMessage());
        }
    }

    private final class Attempt {
        private final Fragment fragment;
        private final Map<Integer, List<PartitionVersion>> partitions;
        private final QueryContext context;
        private final Channel channel;
        private final PlanRunner plans;

        Attempt(
                Fragment fragment,
                Map<Integer, List<PartitionVersion>> partitions,
                QueryContext context,
                Channel channel) {
            this.fragment = fragment;
            this.partitions = partitions;
            this.context = context;
            this.channel = channel;
            this.plans = new PlanRunner(context, this::scan);
        }

        void run() {
            try (context) {
                switch (fragment.output()) {
                    case Output.Rows _ -> plans.run(fragment.plan(), channel.rows());
                    case Output.Insert table -> {
                        TableWriter writer = new TableWriter(context, target(table));
                        plans.run(fragment.plan(), writer);
                        TableDelta delta = writer.finish();
                        channel.setWritten(new ChangeWriter.Outcome(delta, delta.addedRows(), 0, 0, 0));
                    }
                    case Output.Change change -> {
                        ChangeWriter writer = new ChangeWriter(
                                context,
                                target(change.table()),
                                partitionsOf(change.source()),
                                change.updatedFields(),
                                change.failsOnDuplicates());
                        plans.run(fragment.plan(), writer);
                        channel.setWritten(writer.finish());
                    }
                }
            } finally {
                List<Work> operators = new ArrayList<>();
                Plans.forEach(
                        fragment.plan(),
                        operator -> operators.add(Work.of(plans.profile().of(operator))));
                channel.setWork(Work.of(context.counters()), operators);
            }
        }

        private WriteTarget target(Output.Insert table) {
            return new WriteTarget(
                    storage.view(fragment.warehouseId()), table.columns(), table.maxPartitionRows(), newFileKey);
        }

        private List<PartitionVersion> partitionsOf(int source) {
            return partitions.getOrDefault(source, List.of());
        }

        private Source scan(Plan.Scan scan, List<RuntimeFilter.OnColumn> filters, Counters counters) {
            List<StoredColumn> columns = fragment.tables().get(scan.source());
            if (columns != null) {
                return new TableScan(
                        context,
                        storage.view(fragment.warehouseId()),
                        columns,
                        partitionsOf(scan.source()),
                        scan,
                        filters,
                        fragment.prunes(),
                        counters);
            }
            int[] fields =
                    scan.columns().stream().mapToInt(Plan.ScanColumn::field).toArray();
            return PlanRunner.filtered(scan, channel.feed(scan.source()).through(next -> new Relay(next) {
                @Override
                public void accept(Batch batch) {
                    next.accept(Layout.pick(batch, fields));
                }
            }));
        }
    }
}
