package dev.firn.sql.rewrite.distribute;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.aggregate.CountRows;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.routine.AggregateRoutine;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.NumberRows;
import dev.firn.sql.plan.Plan.Route;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.distribute.ZoneScans.Offer;
import dev.firn.sql.statistics.Estimator;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Brings a join's matching rows together. The probe side stays where it is if it can, so that its scans get the join's
 * filters: the build side comes to it by zones, or else is copied to every node. Otherwise both sides go where the hash
 * of their keys says.
 */
record SpreadJoins(
        Spreading spreading, FreshIds ids, Estimator estimator, ZoneScans zoneScans, int nodes, double fewRows) {
    private static final double MAX_COPIED_ROWS = 30_000_000;

    Spread spread(Join join, Spread left, Spread right) {
        if (left.onLead() && right.onLead()) {
            return left.with(over(join, left.plan(), right.plan()));
        }
        double built = estimator.rows(join.right());
        boolean copies = join.keys().isEmpty()
                || (built <= MAX_COPIED_ROWS && built * (nodes - 1) <= estimator.rows(join.left()));
        Optional<Spread> zoned = join.kind() == JoinKind.NULL_AWARE_MARK
                ? Optional.empty()
                : join.keys().stream()
                        .flatMap(key -> byZones(join, key, left, right, copies).stream())
                        .findFirst();
        return zoned.orElseGet(() -> moving(join, left, right, copies));
    }

    private Optional<Spread> byZones(Join join, JoinKey key, Spread left, Spread right, boolean copies) {
        Optional<Offer> probe = zoneScans.offer(left, key.left());
        boolean copiesFew = copies && estimator.rows(join.right()) < fewRows;
        // Copying a few rows costs nothing, and leaves the nodes free to take over each other's partitions.
        if (probe.isEmpty() ? copies : copiesFew && !left.isZonedOn(key.left()) && !right.isZonedOn(key.right())) {
            return Optional.empty();
        }
        return Stream.concat(probe.stream(), zoneScans.offer(right, key.right()).stream())
                .max(Comparator.comparingLong(Offer::weight))
                .map(best -> together(
                        join,
                        zoneScans.zoned(left, key.left(), best.zones()),
                        zoneScans.zoned(right, key.right(), best.zones())));
    }

    private Spread moving(Join join, Spread left, Spread right, boolean copies) {
        return switch (join.kind()) {
            case NULL_AWARE_MARK -> copied(join, left, right);
            case INNER, LEFT, SINGLE, SEMI, ANTI, MARK ->
                copies ? copied(join, left, right) : hashed(join, left, right);
            case RIGHT_SEMI, RIGHT_ANTI -> copies ? byVotes(join, left, right) : hashed(join, left, right);
            case RIGHT, FULL -> {
                if (!join.keys().isEmpty()) {
                    yield hashed(join, left, right);
                }
                Spread gathered = spreading.onLead(left);
                yield gathered.with(
                        over(join, gathered.plan(), spreading.onLead(right).plan()));
            }
        };
    }

    private Spread copied(Join join, Spread left, Spread right) {
        return left.with(over(join, left.plan(), spreading.exchange(Route.TO_ALL, right.plan(), List.of())));
    }

    private Spread hashed(Join join, Spread left, Spread right) {
        Spread probe =
                spreading.hashed(left, join.keys().stream().map(JoinKey::left).toList());
        Spread build =
                spreading.hashed(right, join.keys().stream().map(JoinKey::right).toList());
        return together(join, probe, build);
    }

    /** For inputs whose equal keys are on the same node. */
    private static Spread together(Join join, Spread probe, Spread build) {
        Plan joined = over(join, probe.plan(), build.plan());
        return switch (join.kind()) {
            case FULL -> Spread.anywhere(joined);
            case RIGHT, RIGHT_SEMI, RIGHT_ANTI -> build.with(joined);
            default -> probe.with(joined);
        };
    }

    /**
     * Every node gets the build rows, in the same order, and gives its verdict on each. A row has a match if any node
     * says so, and none if all do.
     */
    private Spread byVotes(Join join, Spread left, Spread right) {
        Column number = ids.column(DataType.COUNT);
        Column votes = ids.column(DataType.COUNT);
        Plan numbered = new NumberRows(spreading.exchange(Route.TO_ALL, right.plan(), List.of()), number);
        Plan verdicts = spreading
                .hashed(Spread.anywhere(over(join, left.plan(), numbered)), List.of(number))
                .plan();
        Expr.Aggregate count =
                new Expr.Aggregate(AggregateRoutine.id(CountRows.class), List.of(), false, DataType.COUNT);
        Plan counted = new Aggregate(verdicts, numbered.output(), List.of(new Measure(votes, count)));
        Expr needed = new Literal(Int128.of(join.kind() == JoinKind.RIGHT_SEMI ? 1 : nodes), DataType.COUNT);
        return Spread.anywhere(Plans.select(
                new Filter(counted, new Compare(Comparison.GREATER_OR_EQUAL, votes, needed)), join.output()));
    }

    private static Plan over(Join join, Plan left, Plan right) {
        return Plans.withInputs(join, List.of(left, right));
    }
}
