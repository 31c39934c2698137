package dev.firn.sql.rewrite.subquery;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Case;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.When;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Apply;
import dev.firn.sql.plan.Plan.ApplyKind;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.Unary;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Guards;
import dev.firn.sql.statistics.PlanStatistics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Turns every {@link Apply} into a join, innermost first. */
public final class RemoveSubqueries {
    private final FreshIds ids;
    private final PlanStatistics statistics;
    private final Guards guards;

    public RemoveSubqueries(FreshIds ids, PlanStatistics statistics, Guards guards) {
        this.ids = ids;
        this.statistics = statistics;
        this.guards = guards;
    }

    public Plan apply(Plan plan) {
        if (plan instanceof Filter(Apply apply, Expr condition)) {
            return new Filter(remove(apply, Exprs.conjuncts(condition)), condition);
        }
        return plan instanceof Apply apply ? remove(apply, List.of()) : Plans.mapInputs(plan, this::apply);
    }

    /** {@code filter} is what the rows must pass next. */
    private Plan remove(Apply original, List<Expr> filter) {
        Plan input = apply(original.input());
        Plan subquery = apply(original.subquery());
        OuterRows outer = new OuterRows(input, subquery, ids);
        Decorrelation decorrelation = new Decorrelation(outer, ids, guards);
        List<Expr> condition = Exprs.conjuncts(original.condition());
        Column mark = original.mark();
        if (mark != null) {
            Plan pairs = Plans.join(JoinKind.INNER, input, subquery, List.of());
            Predicate<Expr> mayBeNull = conjunct -> statistics.mayBeNull(pairs, conjunct);
            Lifted lifted = decorrelation.lift(original.kind() == ApplyKind.EXISTS ? forExists(subquery) : subquery);
            return outer.enclose(
                    left -> new MembershipJoin(left, lifted, condition, mayBeNull, ids).build(mark, filter));
        }
        UnaryOperator<Plan> join = valueJoin(original.kind(), subquery, condition, decorrelation);
        return outer.enclose(join);
    }

    /** Drops what does not change whether there is a row. */
    private static Plan forExists(Plan subquery) {
        return switch (subquery) {
            case Project _, Sort _, TopN _ -> forExists(((Unary) subquery).input());
            case Limit limit when limit.offset() == 0 -> forExists(limit.input());
            case Aggregate aggregate when !aggregate.keys().isEmpty() -> forExists(aggregate.input());
            default -> subquery;
        };
    }

    /** Gives the step that adds the subquery's columns to the outer rows. */
    private UnaryOperator<Plan> valueJoin(
            ApplyKind kind, Plan subquery, List<Expr> condition, Decorrelation decorrelation) {
        boolean correlated = decorrelation.isCorrelated(subquery);
        boolean alwaysMatches = hasOneRow(subquery) && (kind == ApplyKind.INNER || condition.isEmpty());
        if (correlated && subquery instanceof Project project && (kind == ApplyKind.INNER || condition.isEmpty())) {
            return projectAfterJoin(alwaysMatches ? ApplyKind.INNER : kind, project, condition, decorrelation);
        } else if (correlated && alwaysMatches) {
            UnaryOperator<Plan> step = subquery instanceof Aggregate aggregate
                    ? decorrelation.totals(aggregate, Map.of())
                    : left -> Plans.extend(
                            left,
                            Plans.assign(
                                    subquery.output(),
                                    ((Values) subquery).rows().getFirst()));
            return left -> Plans.filter(step.apply(left), condition);
        }
        if (kind == ApplyKind.SCALAR
                && !alwaysMatches
                && Columns.outerOf(subquery).isEmpty()
                && !correlated) {
            // As a table of one row it can be joined anywhere, and filters the other side's scan.
            Plan oneRow = Plans.join(JoinKind.SINGLE, new Values(List.of(), List.of(List.of())), subquery, List.of());
            return left -> Plans.join(JoinKind.INNER, left, oneRow, List.of());
        }
        JoinKind joinKind = alwaysMatches || kind == ApplyKind.INNER
                ? JoinKind.INNER
                : kind == ApplyKind.LEFT ? JoinKind.LEFT : JoinKind.SINGLE;
        Lifted lifted = decorrelation.lift(subquery);
        return left -> Plans.join(joinKind, left, lifted.plan(), lifted.conditionsAnd(condition));
    }

    /** After the join, the select list can read the outer row, and is computed only for rows that were asked for. */
    private UnaryOperator<Plan> projectAfterJoin(
            ApplyKind kind, Project project, List<Expr> condition, Decorrelation decorrelation) {
        List<Assignment> computed = project.assignments().stream()
                .filter(each -> !each.value().equals(each.column()))
                .toList();
        if (kind == ApplyKind.INNER) {
            UnaryOperator<Plan> join = valueJoin(kind, project.input(), List.of(), decorrelation);
            return left -> Plans.filter(Plans.extend(join.apply(left), computed), condition);
        }
        Column matched = ids.column(DataType.BOOLEAN);
        Lifted lifted = decorrelation.lift(project.input());
        Plan right = Plans.extend(lifted.plan(), List.of(new Assignment(matched, Expr.TRUE)));
        BitSet inner = Columns.output(right);
        List<Assignment> ifMatched = new ArrayList<>();
        for (Assignment each : computed) {
            DataType type = each.column().type();
            boolean nullByItself = each.value() instanceof Column column && inner.get(column.id());
            Expr guarded = new Case(List.of(new When(matched, each.value())), new Literal(null, type), type);
            ifMatched.add(nullByItself ? each : new Assignment(each.column(), guarded));
        }
        JoinKind joinKind = kind == ApplyKind.LEFT ? JoinKind.LEFT : JoinKind.SINGLE;
        return left -> Plans.extend(Plans.join(joinKind, left, right, lifted.conditions()), ifMatched);
    }

    private static boolean hasOneRow(Plan plan) {
        return switch (plan) {
            case Project project -> hasOneRow(project.input());
            case Aggregate aggregate -> aggregate.keys().isEmpty();
            case Values values -> values.rows().size() == 1;
            default -> false;
        };
    }
}
