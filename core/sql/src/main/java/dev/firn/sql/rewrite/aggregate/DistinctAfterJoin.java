package dev.firn.sql.rewrite.aggregate;

import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.statistics.Estimator;
import java.util.List;

/** Where EXCEPT or INTERSECT reads rows that nearly all differ, it removes duplicates only from those that it keeps. */
public final class DistinctAfterJoin {
    private static final double MIN_DISTINCT_SHARE = 0.5;

    private DistinctAfterJoin() {}

    public static Plan apply(Plan plan, Estimator estimator) {
        return Plans.rewrite(
                plan,
                node -> node instanceof Join join
                                && (join.kind() == JoinKind.SEMI || join.kind() == JoinKind.ANTI)
                                && !ExprTraits.isVolatile(join.residual())
                                && Plans.withoutIdleProjection(join.left()) instanceof Aggregate distinct
                                && distinct.measures().isEmpty()
                                && hasNearlyUniqueKey(distinct, estimator)
                        ? Plans.withInputs(
                                distinct, List.of(Plans.withInputs(join, List.of(distinct.input(), join.right()))))
                        : node);
    }

    /** Of one table. A guess from several columns together could be far too high. */
    private static boolean hasNearlyUniqueKey(Aggregate distinct, Estimator estimator) {
        if (Plans.anyNode(
                distinct.input(),
                node -> !(node instanceof Plan.Scan || node instanceof Plan.Filter || node instanceof Plan.Project))) {
            return false;
        }
        estimator.rows(distinct);
        double least = MIN_DISTINCT_SHARE * estimator.unfilteredRows(distinct.input());
        return distinct.keys().stream().anyMatch(key -> !estimator.isComputed(key) && estimator.distinct(key) >= least);
    }
}
