package dev.firn.warehouse;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.load.StageAddress;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Workers;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.engine.write.TableWriter;
import dev.firn.engine.write.WriteTarget;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plans;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.fragment.Fragment;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.fragment.Placement;
import dev.firn.warehouse.fragment.Report;
import dev.firn.warehouse.fragment.Work;
import dev.firn.warehouse.node.Attempt;
import dev.firn.warehouse.node.Compute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/** Runs fragments on a warehouse's nodes, on behalf of a statement's own thread. */
public final class Warehouse implements AutoCloseable {
    private static final int MAX_ATTEMPTS = 3;

    private final Compute compute;
    private final Workers workers;
    private final Storage storage;
    private final Supplier<String> newFileKey;

    public Warehouse(
            ActorSystem<?> system,
            Workers workers,
            Storage storage,
            Supplier<String> newFileKey,
            StageAddress.Opener stages) {
        this.compute = new Compute(system, workers, storage, newFileKey, stages);
        this.workers = workers;
        this.storage = storage;
        this.newFileKey = newFileKey;
    }

    /** {@code partitions} are those to read, by the source number of a scan. */
    public Run prepare(
            Fragment fragment, Map<Integer, List<PartitionVersion>> partitions, Channel channel, Placement placement) {
        return new Run(fragment, partitions, channel, placement);
    }

    /** Writes rows that are at hand, on this node and thread, as new files that no commit names yet. */
    public TableDelta write(long warehouseId, Output.Insert table, Stream<Batch> rows) {
        try (QueryContext context = new QueryContext(workers, false)) {
            TableWriter writer = new TableWriter(
                    context,
                    new WriteTarget(storage.view(warehouseId), table.columns(), table.maxPartitionRows(), newFileKey));
            Operator input = writer.open();
            rows.forEachOrdered(input::accept);
            input.finish();
            return writer.finish();
        }
    }

    @Override
    public void close() {
        compute.close();
    }

    /** One fragment, with its further attempts if nodes are lost. */
    public final class Run {
        private final Fragment fragment;
        private final Map<Integer, List<PartitionVersion>> partitions;
        private final Channel channel;
        private Placement placement;
        private volatile @Nullable Attempt current;
        private volatile @Nullable FirnException cancelled;

        private Run(
                Fragment fragment,
                Map<Integer, List<PartitionVersion>> partitions,
                Channel channel,
                Placement placement) {
            this.fragment = fragment;
            this.partitions = partitions;
            this.channel = channel;
            this.placement = placement;
        }

        /** From any thread. */
        public void cancel(FirnException reason) {
            cancelled = reason;
            Attempt attempt = current;
            if (attempt != null) {
                attempt.cancel(reason);
            }
        }

        /** Runs the fragment to its end. If it fails, what it wrote has been deleted. */
        public void await() {
            for (int attempts = 1; ; attempts++) {
                Schedule schedule = Schedule.of(fragment, partitions, placement, compute.self());
                Attempt attempt = compute.attempt(schedule.job());
                current = attempt;
                if (cancelled != null) {
                    throw cancelled;
                }
                List<Report> reports = attempt.run(channel);
                Report.Failure failure = attempt.failure();
                recordWork(schedule, reports);
                List<ChangeWriter.Outcome> written = reports.stream()
                        .map(Report::written)
                        .filter(Objects::nonNull)
                        .toList();
                // Once the session's node has all the rows, the others have nothing left to add.
                boolean answered = fragment.output() instanceof Output.Rows
                        && reports.getFirst().failure() == null;
                if (failure == null || answered) {
                    channel.setWritten(
                            combine(written),
                            reports.stream()
                                    .flatMap(report -> report.files().stream())
                                    .toList());
                    return;
                }
                written.forEach(outcome -> outcome.delta().newFiles().keySet().forEach(storage.store()::delete));
                attempt.lost().forEach(compute::disconnect);
                List<Address> survivors = placement.nodes().stream()
                        .filter(node -> !attempt.lost().contains(node))
                        .toList();
                if (failure.code() != ErrorCode.NODE_LOST
                        || attempts == MAX_ATTEMPTS
                        || survivors.isEmpty()
                        || channel.hasPassedRows()) {
                    throw failure.error();
                }
                placement = new Placement(survivors, placement.statistics(), placement.bounds(), placement.eager());
            }
        }

        /** Adds up what the nodes did, for each of the fragment's own operators. */
        private void recordWork(Schedule schedule, List<Report> reports) {
            List<Plan> operators = new ArrayList<>();
            Plans.forEach(schedule.job().fragment().plan(), operators::add);
            IdentityHashMap<@Nullable Plan, Work> byOriginal = new IdentityHashMap<>();
            Work total = reports.stream().map(Report::total).reduce(Work.NONE, Work::plus);
            List<Report> whole = reports.stream()
                    .filter(report -> !report.operators().isEmpty())
                    .toList();
            for (int index = 0; index < operators.size(); index++) {
                Work work = Work.NONE;
                BitSet scanned = new BitSet();
                int readings = 0;
                for (Report report : whole) {
                    work = work.plus(report.operators().get(index));
                    Arrays.stream(report.partitionsScanned().get(index)).forEach(scanned::set);
                    readings += report.partitionsScanned().get(index).length;
                }
                // A partition that several nodes read counts once.
                Work correction = new Work(0, 0, scanned.cardinality() - readings, 0, 0, 0);
                byOriginal.merge(schedule.originals().apply(operators.get(index)), work.plus(correction), Work::plus);
                total = total.plus(correction);
            }
            List<Work> each = new ArrayList<>();
            Plans.forEach(fragment.plan(), operator -> each.add(byOriginal.getOrDefault(operator, Work.NONE)));
            channel.setWork(total, each);
        }
    }

    private static ChangeWriter.Outcome combine(List<ChangeWriter.Outcome> parts) {
        List<PartitionVersion> added = new ArrayList<>();
        List<TableDelta.Change> changed = new ArrayList<>();
        Map<String, FileStats> newFiles = new HashMap<>();
        for (ChangeWriter.Outcome part : parts) {
            added.addAll(part.delta().added());
            changed.addAll(part.delta().changed());
            newFiles.putAll(part.delta().newFiles());
        }
        return new ChangeWriter.Outcome(
                new TableDelta(added, changed, newFiles),
                parts.stream().mapToLong(ChangeWriter.Outcome::inserted).sum(),
                parts.stream().mapToLong(ChangeWriter.Outcome::updated).sum(),
                parts.stream().mapToLong(ChangeWriter.Outcome::deleted).sum(),
                parts.stream().mapToLong(ChangeWriter.Outcome::multiJoined).sum());
    }
}
