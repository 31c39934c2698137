package dev.firn.sql.rewrite.scalar;

import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.IsNull;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.routine.Overload;
import dev.firn.functions.routine.Routine;
import java.util.List;

/** Makes a join key of {@code a = b OR (a IS NULL AND b IS NULL)}. */
public final class NullSafeEquality {
    private NullSafeEquality() {}

    /** A condition that is TRUE for the same rows. It may be FALSE where this one is NULL. */
    public static Expr within(Expr condition) {
        if (condition instanceof Expr.And) {
            return Exprs.mapChildren(condition, NullSafeEquality::within);
        } else if (condition instanceof Expr.Or(List<Expr> branches) && branches.size() == 2) {
            for (int first = 0; first < 2; first++) {
                if (branches.get(first) instanceof Expr.Compare(Comparison operator, Expr left, Expr right)
                        && operator == Comparison.EQUAL
                        && branches.get(1 - first) instanceof Expr.And(List<Expr> tests)
                        && (areBothNull(tests, left, right) || areBothNull(tests, right, left))
                        && !ExprTraits.isVolatile(condition)) {
                    return new Expr.NotDistinct(left, right);
                }
            }
        }
        return condition;
    }

    private static boolean areBothNull(List<Expr> tests, Expr one, Expr other) {
        return tests.size() == 2 && asksIfNull(tests.get(0), one) && asksIfNull(tests.get(1), other);
    }

    /** It sees through the casts that a comparison adds. */
    private static boolean asksIfNull(Expr test, Expr value) {
        return test.equals(new IsNull(value))
                || switch (value) {
                    case Expr.Retype retype -> asksIfNull(test, retype.operand());
                    case Expr.Call call
                    when isNullOnlyByItsFirst(call) ->
                        asksIfNull(test, call.arguments().getFirst());
                    default -> false;
                };
    }

    private static boolean isNullOnlyByItsFirst(Expr.Call call) {
        Overload method = Routine.named(call.routine()).wide();
        return !call.arguments().isEmpty()
                && !method.result().nullable()
                && !method.parameterFor(0).nullable()
                && call.arguments().stream()
                        .skip(1)
                        .allMatch(other -> other instanceof Expr.Literal literal && literal.value() != null);
    }
}
