package dev.firn.sql.rewrite.aggregate;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Aggregates;
import dev.firn.sql.rewrite.scalar.Guards;
import dev.firn.sql.rewrite.scalar.MergeProjections;
import dev.firn.sql.statistics.Dependencies;
import dev.firn.sql.statistics.Estimator;
import dev.firn.sql.statistics.PlanStatistics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where all rows of a group find the same row of another table, the group looks it up once. Sales by a customer's id, name
 * and address become sales by customer id, joined to the customers.
 */
public final class GroupBeforeLookups {
    private static final double MIN_MATCHING_SHARE = 0.5;

    private final FreshIds ids;
    private final PlanStatistics statistics;
    private final Estimator estimator;
    private final Guards guards;

    public GroupBeforeLookups(FreshIds ids, PlanStatistics statistics, Estimator estimator, Guards guards) {
        this.ids = ids;
        this.statistics = statistics;
        this.estimator = estimator;
        this.guards = guards;
    }

    public Plan apply(Plan plan) {
        return Plans.rewrite(
                plan, node -> node instanceof Aggregate aggregate ? lower(aggregate) : MergeProjections.atTop(node));
    }

    private Plan lower(Aggregate aggregate) {
        Project project = (Project) MergeProjections.atTop(Plans.pinned(aggregate.input()));
        if (aggregate.keys().isEmpty()
                || !(project.input() instanceof Join join)
                || project.assignments().stream().anyMatch(each -> ExprTraits.isVolatile(each.value()))) {
            return aggregate;
        }
        Plan lowered = null;
        if (join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT) {
            lowered = lower(aggregate, project, join, true);
        }
        if (lowered == null && (join.kind() == JoinKind.INNER || join.kind() == JoinKind.RIGHT)) {
            lowered = lower(aggregate, project, join, false);
        }
        return lowered == null ? aggregate : lowered;
    }

    private @Nullable Plan lower(Aggregate aggregate, Project project, Join join, boolean intoLeft) {
        Plan side = intoLeft ? join.left() : join.right();
        Plan lookedUp = intoLeft ? join.right() : join.left();
        BitSet own = Columns.output(side);
        Map<Integer, Expr> values = project.values();
        List<Measure> measures = Aggregates.over(aggregate.measures(), values);
        List<Column> compared = Columns.within(side.output(), Columns.readBy(Plans.condition(join)));
        if (!Aggregates.canGroupEarlyBy(compared)
                || !measures.stream()
                        .allMatch(measure -> Columns.readsOnly(measure.call(), own) && guards.isMovable(measure.call()))
                || !wastesLittleOnUnmatchedRows(join, side)
                || !Dependencies.matchesOnce(join, lookedUp, statistics)
                || !decide(Columns.substitute(List.<Expr>copyOf(aggregate.keys()), values), join, compared)) {
            return null;
        }

        List<Assignment> before = new ArrayList<>();
        List<Assignment> after = new ArrayList<>();
        List<Column> innerKeys = new ArrayList<>();
        for (Column key : aggregate.keys()) {
            Expr value = Columns.substitute(key, values);
            if (Columns.reads(value, own)) {
                if (!Columns.readsOnly(value, own) || guards.needsGuard(value)) {
                    return null;
                }
                innerKeys.add(ids.columnFor(value, before));
                after.add(new Assignment(key, innerKeys.getLast()));
            } else {
                after.add(new Assignment(key, value));
            }
        }
        Plan groups = lower(new Aggregate(Plans.extend(side, before), Columns.union(compared, innerKeys), measures));
        measures.forEach(measure -> after.add(new Assignment(measure.column(), measure.column())));
        return new Project(
                Plans.withInputs(join, intoLeft ? List.of(groups, lookedUp) : List.of(lookedUp, groups)), after);
    }

    private boolean decide(List<Expr> keys, Join join, List<Column> compared) {
        List<Assignment> computed = new ArrayList<>();
        List<Column> columns =
                keys.stream().map(key -> ids.columnFor(key, computed)).toList();
        return new Dependencies(Plans.extend(join, computed), statistics).decide(columns, compared);
    }

    /** A join on one key passes a filter down to the side that it streams. The other is small, and is hashed anyway. */
    private boolean wastesLittleOnUnmatchedRows(Join join, Plan side) {
        return (join.keys().size() == 1 && join.residual().equals(Expr.TRUE))
                || estimator.rows(join) >= MIN_MATCHING_SHARE * estimator.rows(side);
    }
}
