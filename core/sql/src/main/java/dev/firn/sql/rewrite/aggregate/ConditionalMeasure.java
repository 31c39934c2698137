package dev.firn.sql.rewrite.aggregate;

import dev.firn.columnar.value.Int128;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Case;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.When;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.rewrite.scalar.Aggregates;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code SUM(CASE WHEN c THEN x END)}, as a pivot has. It is also the sum, over groups that agree in {@code c}, of
 * {@code CASE WHEN c THEN SUM(x) END}.
 */
public record ConditionalMeasure(Expr condition, Expr.Aggregate ofAllRows, boolean otherwiseZero) {
    public static boolean occursIn(Plan plan) {
        return plan instanceof Plan.Aggregate aggregate
                && aggregate.measures().stream().anyMatch(measure -> of(measure.call()) != null);
    }

    static @Nullable ConditionalMeasure of(Expr.Aggregate call) {
        if (call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Case(List<When> branches, Literal otherwise, var _)
                && branches.size() == 1
                && (otherwise.value() == null || (Aggregates.isSum(call) && Int128.ZERO.equals(otherwise.value())))
                && !ExprTraits.isVolatile(call)) {
            When only = branches.getFirst();
            return new ConditionalMeasure(
                    only.condition(),
                    new Expr.Aggregate(call.routine(), List.of(only.result()), false, call.type()),
                    otherwise.value() != null);
        }
        return null;
    }

    /** What a group adds to the measure, where {@code part} is {@link #ofAllRows} in that group. */
    Expr share(Column part) {
        Literal otherwise = new Literal(otherwiseZero ? Int128.ZERO : null, part.type());
        return new Case(List.of(new When(condition, part)), otherwise, part.type());
    }
}
