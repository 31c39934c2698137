package dev.firn.sql.rewrite.aggregate;

import dev.firn.functions.expression.Expr;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Aggregates;
import dev.firn.sql.statistics.PlanStatistics;
import java.util.List;

/** Counts rows in place of a column that has no NULL, which then need not be read. */
public final class CountWithoutNulls {
    private CountWithoutNulls() {}

    public static Plan apply(Plan plan, PlanStatistics statistics) {
        return Plans.rewrite(
                plan,
                node -> node instanceof Aggregate aggregate
                        ? new Aggregate(
                                aggregate.input(),
                                aggregate.keys(),
                                aggregate.measures().stream()
                                        .map(measure -> simplify(measure, aggregate.input(), statistics))
                                        .toList())
                        : node);
    }

    private static Measure simplify(Measure measure, Plan input, PlanStatistics statistics) {
        Expr.Aggregate call = measure.call();
        boolean countsAll = Aggregates.isCount(call)
                && !call.distinct()
                && call.arguments().stream()
                        .allMatch(
                                argument -> argument instanceof Expr.Column && !statistics.mayBeNull(input, argument));
        return countsAll
                ? new Measure(measure.column(), new Expr.Aggregate(call.routine(), List.of(), false, call.type()))
                : measure;
    }
}
