package dev.firn.warehouse;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.value.Bytes;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.StagedLoad;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Call;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.generation.SequenceDraws;
import dev.firn.functions.routine.Routine;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.distribute.Distributor;
import dev.firn.warehouse.fragment.Fragment;
import dev.firn.warehouse.fragment.Job;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.fragment.Placement;
import dev.firn.warehouse.fragment.Team;
import dev.firn.warehouse.share.Rendezvous;
import dev.firn.warehouse.transport.SealedLinks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.pekko.actor.Address;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes run a fragment, and the plan that they run.
 *
 * @param originals gives the fragment's own operator for one of the job's, or null for one that was added
 */
record Schedule(Job job, Function<Plan, @Nullable Plan> originals) {
    /** Below this many scanned rows, the exchanges take longer than a second node saves. */
    private static final long MIN_SPREAD_ROWS = 2_000_000;

    private static final long MIN_SPREAD_FILE_BYTES = 16 << 20;

    private static final String SEQUENCE_ROUTINE = Routine.id(SequenceDraws.class, "next");

    static Schedule of(
            Fragment fragment, Map<Integer, List<PartitionVersion>> partitions, Placement placement, Address self) {
        Plan plan = fragment.plan();
        IntPredicate isFeed = source -> !fragment.tables().containsKey(source);
        List<Address> nodes = placement.nodes();
        StagedLoad load = fragment.output() instanceof Output.Load output ? output.source() : null;
        boolean spreads = nodes.size() > 1
                && (placement.eager() || (load == null ? isLarge(plan, partitions) : isLarge(load)))
                && !Plans.anyNode(plan, Recursive.class::isInstance);
        boolean isWorker = nodes.isEmpty() || nodes.contains(self);
        boolean staysHere = load == null
                ? (!spreads && Plans.scans(plan).stream().anyMatch(scan -> isFeed.test(scan.source())))
                        || Plans.anyNode(plan, operator -> drawsFromSequence(PlanExpressions.of(operator)))
                : staysHere(load);
        if (staysHere || (!spreads && isWorker)) {
            Team alone = new Team(newQueryId(), List.of(self), 0, Bytes.EMPTY);
            return new Schedule(new Job(fragment, partitions, alone), operator -> operator);
        }
        List<Address> members =
                new ArrayList<>(spreads ? nodes : List.of(nodes.get(new Rendezvous(nodes).nodeOf(self.toString()))));
        members.remove(self);
        members.addFirst(self);
        Team team = new Team(newQueryId(), members, isWorker ? 0 : 1, SealedLinks.newKey());
        if (load != null) {
            return new Schedule(new Job(fragment, partitions, team), operator -> operator);
        }
        Distributor.Goal goal = switch (fragment.output()) {
            case Output.Rows _ -> isWorker ? Distributor.Goal.LEAD : Distributor.Goal.SESSION;
            case Output.Insert _, Output.Load _ -> Distributor.Goal.ANYWHERE;
            case Output.Change _ -> Distributor.Goal.ROW_OWNERS;
        };
        ScannedKeys keys = new ScannedKeys(partitions, placement.bounds(), team);
        Distributor distributor =
                new Distributor(plan, placement.statistics(), keys, isFeed, team.workerCount(), placement.eager());
        Plan spread = spreads ? distributor.distribute(plan, goal) : distributor.delegate(plan, goal);
        return new Schedule(
                new Job(fragment.withPlan(spread), partitions, keys.readInZonesBy(spread), team),
                spreads ? distributor::original : operator -> operator);
    }

    /** The id only tells queries apart: the key is what keeps strangers out. */
    private static UUID newQueryId() {
        return new UUID(
                ThreadLocalRandom.current().nextLong(),
                ThreadLocalRandom.current().nextLong());
    }

    private static boolean isLarge(Plan plan, Map<Integer, List<PartitionVersion>> partitions) {
        if (endsEarly(plan)) {
            return false;
        }
        List<PartitionVersion> all =
                partitions.values().stream().flatMap(List::stream).toList();
        return all.size() > 1
                && all.stream().mapToLong(PartitionVersion::liveRows).sum() >= MIN_SPREAD_ROWS;
    }

    private static boolean isLarge(StagedLoad load) {
        return load.files().size() > 1 && load.bytes() >= MIN_SPREAD_FILE_BYTES;
    }

    private static boolean staysHere(StagedLoad load) {
        LoadRequest.Transform transform = load.request().transform();
        return !load.stage().isSeenByAllNodes() || (transform != null && drawsFromSequence(transform.values()));
    }

    /** A look at a table's first rows. */
    private static boolean endsEarly(Plan plan) {
        return switch (plan) {
            case Project project -> endsEarly(project.input());
            case Limit(Scan scan, long _, long count) -> scan.filter().equals(Expr.TRUE) && count < MIN_SPREAD_ROWS;
            default -> false;
        };
    }

    /** Only the session's node can draw. */
    private static boolean drawsFromSequence(List<Expr> expressions) {
        return expressions.stream()
                .anyMatch(expr -> Exprs.anyNode(
                        expr,
                        node -> node instanceof Call call && call.routine().equals(SEQUENCE_ROUTINE)));
    }
}
