package dev.firn.sql.rewrite;

import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.NullSafeEquality;
import java.util.List;

/**
 * Leaves the other rules fewer forms to know: no RIGHT joins, no join keys, and a projection wherever columns
 * are matched by position.
 */
final class Normalize {
    private Normalize() {}

    static Plan apply(Plan plan) {
        return Plans.pinned(rewrite(plan));
    }

    private static Plan rewrite(Plan original) {
        Plan plan = Plans.mapInputs(original, Normalize::rewrite);
        return switch (plan) {
            case Join join -> plain((Join) PlanExpressions.map(join, NullSafeEquality::within));
            case Plan.Filter filter -> PlanExpressions.map(filter, NullSafeEquality::within);
            case UnionAll _, Recursive _ -> Plans.mapInputs(plan, Plans::pinned);
            case With with -> new With(with.id(), Plans.pinned(with.definition()), with.body());
            default -> plan;
        };
    }

    private static Plan plain(Join join) {
        return switch (join.kind()) {
            case RIGHT -> inOrder(Plans.mirrored(JoinKind.LEFT, join), join);
            case RIGHT_SEMI -> Plans.mirrored(JoinKind.SEMI, join);
            case RIGHT_ANTI -> Plans.mirrored(JoinKind.ANTI, join);
            case NULL_AWARE_MARK -> join;
            default ->
                new Join(
                        join.kind(),
                        join.left(),
                        join.right(),
                        List.of(),
                        Exprs.and(Plans.condition(join)),
                        join.mark());
        };
    }

    private static Plan inOrder(Plan rewritten, Plan original) {
        return Plans.select(rewritten, original.output());
    }
}
