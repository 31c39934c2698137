package dev.firn.sql.rewrite.scalar;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins a projection with the one below it, unless that would compute something twice. */
public final class MergeProjections {
    private MergeProjections() {}

    public static Plan apply(Plan plan) {
        return Plans.rewrite(plan, MergeProjections::atTop);
    }

    public static Plan atTop(Plan plan) {
        return plan instanceof Project upper && upper.input() instanceof Project lower ? merge(upper, lower) : plan;
    }

    /** Removes the projections that change nothing. It comes last, since they hold the order of columns in place. */
    public static Plan dropIdle(Plan plan) {
        return Plans.rewrite(plan, Plans::withoutIdleProjection);
    }

    private static Plan merge(Project upper, Project lower) {
        Map<Integer, Expr> definitions = lower.values();
        BitSet computed = new BitSet();
        List<Assignment> merged = new ArrayList<>();
        for (Assignment assignment : upper.assignments()) {
            Expr value = assignment.value();
            boolean repeats = Exprs.anyNode(value, node -> {
                if (!(node instanceof Column column) || !isComputed(definitions.get(column.id()))) {
                    return false;
                }
                boolean again = computed.get(column.id());
                computed.set(column.id());
                return again
                        || (!(value instanceof Column)
                                && ExprTraits.isVolatile(Columns.substitute(column, definitions)));
            });
            if (repeats) {
                return upper;
            }
            Expr substituted = Columns.substitute(value, definitions);
            merged.add(new Assignment(
                    assignment.column(), value instanceof Column ? substituted : Simplifier.simplify(substituted)));
        }
        return new Project(lower.input(), merged);
    }

    private static boolean isComputed(@Nullable Expr definition) {
        return definition != null && !(definition instanceof Column) && !(definition instanceof Literal);
    }
}
