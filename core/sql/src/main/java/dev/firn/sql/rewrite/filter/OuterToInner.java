package dev.firn.sql.rewrite.filter;

import dev.firn.functions.expression.Expr;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.NullAnalysis;
import dev.firn.sql.rewrite.scalar.Simplifier;
import java.util.BitSet;
import java.util.List;

/** An outer join need not keep unmatched rows when a condition above it throws away their NULLs. */
final class OuterToInner {
    private OuterToInner() {}

    static Join apply(Join join, List<Expr> conditions) {
        if (join.kind() != JoinKind.LEFT && join.kind() != JoinKind.FULL) {
            return join;
        }
        boolean keepsLeft = !rejects(conditions, join.right());
        boolean keepsRight = join.kind() == JoinKind.FULL && !rejects(conditions, join.left());
        if (keepsLeft && keepsRight) {
            return join;
        }
        return keepsRight
                ? Plans.mirrored(JoinKind.LEFT, join)
                : Plans.join(
                        keepsLeft ? JoinKind.LEFT : JoinKind.INNER, join.left(), join.right(), Plans.condition(join));
    }

    /** The same for every join in a tree of them, for conditions that cannot move down to those joins. */
    static Plan below(Plan plan, List<Expr> conditions) {
        if (!(plan instanceof Join original) || conditions.isEmpty()) {
            return plan;
        }
        Join join = apply(original, conditions);
        return switch (join.kind()) {
            case INNER -> Plans.mapInputs(join, input -> below(input, conditions));
            case FULL -> join;
            default -> Plans.withInputs(join, List.of(below(join.left(), conditions), join.right()));
        };
    }

    private static boolean rejects(List<Expr> conditions, Plan side) {
        BitSet columns = Columns.output(side);
        return conditions.stream()
                .filter(condition -> Columns.reads(condition, columns))
                .anyMatch(condition -> NullAnalysis.rejectsNulls(condition, columns) || foldsToFalse(condition, side));
    }

    /** As {@code COALESCE(x, 0) > 0} does. */
    private static boolean foldsToFalse(Expr condition, Plan side) {
        Expr padded = Columns.substitute(condition, Columns.byPosition(side.output(), Columns.nulls(side.output())));
        return Simplifier.simplify(padded).equals(Expr.FALSE);
    }

    /** Whether a left join's rows must have NULL in a column that has none where they match. */
    static boolean keepsOnlyUnmatched(Join join, List<Expr> conditions) {
        return join.kind() == JoinKind.LEFT
                && conditions.stream()
                        .anyMatch(condition -> condition instanceof Expr.IsNull(Expr.Column column)
                                && join.right().output().contains(column)
                                && NullAnalysis.rejectsNulls(join.residual(), Columns.of(List.of(column))));
    }

    static Plan asAntiJoin(Join join) {
        return Plans.extend(
                Plans.join(JoinKind.ANTI, join.left(), join.right(), Plans.condition(join)),
                Plans.assign(join.right().output(), Columns.nulls(join.right().output())));
    }
}
