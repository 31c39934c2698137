package dev.firn.compactor.rewrite;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Pause;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableView;
import dev.firn.metadata.transaction.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Plans, runs and commits rewrites. In the background it takes no lock at first, and loses to any statement that
 * changes the same partitions or holds the table's lock. After repeated losses it queues for the lock.
 */
public final class Rewriter {
    private static final int LOSSES_BEFORE_LOCKING = 2;
    /** Behind a long transaction, other tables go first. */
    private static final Duration BACKGROUND_LOCK_TIMEOUT = Duration.ofSeconds(5);

    /** Partitions read and written, and the rows and bytes that that took. */
    public record Totals(long partitionsRead, long partitionsWritten, long rows, long bytesWritten) {
        public static final Totals NONE = new Totals(0, 0, 0, 0);

        Totals plus(Totals other) {
            return new Totals(
                    partitionsRead + other.partitionsRead,
                    partitionsWritten + other.partitionsWritten,
                    rows + other.rows,
                    bytesWritten + other.bytesWritten);
        }
    }

    private record Round(
            long tableId, Policy policy, Urgency urgency, Origin origin, Pace pace, Runnable checkCancelled) {}

    private final Metadata metadata;
    private final JobRunner runner;
    private final Pace pace;
    private final Map<Long, Integer> losses = new ConcurrentHashMap<>();

    public Rewriter(Metadata metadata, JobRunner runner, Pace pace) {
        this.metadata = metadata;
        this.runner = runner;
        this.pace = pace;
    }

    /** Does all that the policy finds, at full speed and under the table's lock: for a statement that asks for it. */
    public Totals runNow(long tableId, Policy policy, Origin origin, Duration lockTimeout, Runnable checkCancelled) {
        Round round = new Round(tableId, policy, Urgency.NOW, origin, Pace.FULL, checkCancelled);
        Totals totals = Totals.NONE;
        for (Optional<Totals> done = run(round, lockTimeout); done.isPresent(); done = run(round, lockTimeout)) {
            totals = totals.plus(done.get());
        }
        return totals;
    }

    /** Makes one commit's worth of progress in the background, and gives whether there may be more to do. */
    public boolean step(long tableId, Policy policy, Urgency urgency, Runnable checkCancelled) {
        Round round = new Round(tableId, policy, urgency, Origin.system(policy.operation()), pace, checkCancelled);
        boolean locks = losses.getOrDefault(tableId, 0) >= LOSSES_BEFORE_LOCKING;
        try {
            // With the lock, writers are waiting, and going slowly would only keep them longer.
            Optional<Totals> done = locks
                    ? run(
                            new Round(tableId, policy, urgency, round.origin(), Pace.FULL, checkCancelled),
                            BACKGROUND_LOCK_TIMEOUT)
                    : run(round, null);
            losses.remove(tableId);
            return done.isPresent();
        } catch (FirnException e) {
            if (e.code() == ErrorCode.CONCURRENT_CHANGE || e.code() == ErrorCode.LOCK_TIMEOUT) {
                losses.merge(tableId, 1, Integer::sum);
                return true;
            }
            losses.remove(tableId);
            if (metadata.catalog().get(tableId).isLive()) {
                throw e;
            }
            return false;
        }
    }

    /** Takes no lock without a timeout. Empty if the policy finds nothing to do. */
    private Optional<Totals> run(Round round, @Nullable Duration lockTimeout) {
        try (Transaction transaction = metadata.begin()) {
            if (lockTimeout != null) {
                transaction.lock(
                        metadata.catalog().live(round.tableId()), round.origin(), lockTimeout, round.checkCancelled());
            }
            try (Snapshot snapshot = transaction.snapshot()) {
                TableView view = snapshot.read(snapshot.catalog().live(round.tableId()));
                List<Job> jobs = round.policy().plan(new Survey(snapshot.catalog(), view, round.urgency()));
                return jobs.isEmpty() ? Optional.empty() : Optional.of(rewrite(round, transaction, view, jobs));
            }
        }
    }

    private Totals rewrite(Round round, Transaction transaction, TableView view, List<Job> jobs) {
        List<Job> kept = new ArrayList<>();
        List<TableDelta> outputs = new ArrayList<>();
        try {
            for (Job job : jobs) {
                TableDelta output = runner.run(view, job, round.pace(), round.checkCancelled());
                if (job.isGain().test(output)) {
                    round.policy().bytesWritten().add(output.bytesWritten());
                    kept.add(job);
                    outputs.add(output);
                } else {
                    runner.discard(output);
                }
            }
            return transaction.commit(round.origin(), change -> {
                if (round.urgency() != Urgency.NOW && Pause.isOn(change.catalog())) {
                    throw ErrorCode.CONCURRENT_CHANGE.error("Maintenance was paused meanwhile.");
                }
                Totals totals = Totals.NONE;
                for (int index = 0; index < kept.size(); index++) {
                    List<PartitionVersion> inputs = kept.get(index).inputs();
                    TableDelta output = outputs.get(index);
                    change.rewrite(round.tableId(), round.policy().operation(), inputs, output);
                    totals = totals.plus(new Totals(
                            inputs.size(), output.added().size(), output.addedRows(), output.bytesWritten()));
                }
                return totals;
            });
        } catch (RuntimeException e) {
            if (!(e instanceof FirnException known && known.code() == ErrorCode.COMMIT_IN_DOUBT)) {
                outputs.forEach(runner::discard);
            }
            throw e;
        }
    }
}
