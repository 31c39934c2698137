package dev.firn.sql.rewrite;

import dev.firn.columnar.type.Lane;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.AsOfJoin;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.WindowFunction;
import dev.firn.sql.statistics.PlanStatistics;
import java.util.List;

/**
 * An ASOF join to a small table becomes a join to ranges of time. Any other sorts both sides, which need not fit in
 * memory.
 */
final class RemoveAsOfJoins {
    private static final double MAX_ROWS_AS_RANGES = 1_000_000;

    private RemoveAsOfJoins() {}

    static Plan apply(Plan plan, FreshIds ids, PlanStatistics statistics) {
        return Plans.rewrite(plan, node -> {
            if (!(node instanceof AsOfJoin join)) {
                return node;
            }
            // A search by ranges tells texts apart by their first bytes only.
            boolean suits = join.rightTime().type().lane() != Lane.BYTES
                    && mostRows(join.right(), statistics) <= MAX_ROWS_AS_RANGES;
            return Plans.select(suits ? toRanges(join, ids) : AsOfJoinAsWindow.apply(join, ids), join.output());
        });
    }

    private static double mostRows(Plan plan, PlanStatistics statistics) {
        return switch (plan) {
            case Plan.Scan scan -> (double) statistics.source(scan.source()).rows();
            case Plan.Filter _, Plan.Project _, Plan.Aggregate _, Plan.Window _, Plan.UnionAll _ ->
                Plans.inputs(plan).stream()
                        .mapToDouble(input -> mostRows(input, statistics))
                        .sum();
            default -> Double.POSITIVE_INFINITY;
        };
    }

    /**
     * A right row serves the times from its own to the next one's. Of rows with equal times, all but one serve none.
     */
    private static Plan toRanges(AsOfJoin join, FreshIds ids) {
        Column next = ids.column(join.rightTime().type());
        Plan ranges = new Plan.Window(
                join.right(),
                join.keys().stream().map(Plan.JoinKey::right).distinct().toList(),
                List.of(new Plan.SortKey(join.rightTime(), join.operator().holds(-1), true)),
                List.of(new Plan.WindowCall(next, new WindowFunction.Shift(join.rightTime(), 1, null, false))));
        List<Expr> within = List.of(
                new Compare(join.operator(), join.leftTime(), join.rightTime()),
                new Expr.Or(
                        List.of(new Compare(join.operator().negated(), join.leftTime(), next), new Expr.IsNull(next))));
        return Plans.join(JoinKind.LEFT, join.left(), ranges, Exprs.concat(Plans.equalities(join.keys()), within));
    }
}
