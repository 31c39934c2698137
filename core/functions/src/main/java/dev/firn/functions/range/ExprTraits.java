package dev.firn.functions.range;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.routine.Routine;

/** Whether an expression may be moved or repeated. */
public final class ExprTraits {
    private ExprTraits() {}

    public static boolean isVolatile(Expr expr) {
        return Exprs.anyNode(expr, node -> switch (node) {
            case Expr.Call call -> Routine.named(call.routine()).isVolatile();
            case Expr.Try(Expr.Call call) -> Routine.named(call.routine()).isVolatile();
            case Expr.Lambda lambda -> isVolatile(lambda.body());
            default -> false;
        });
    }

    /** Whether some row could make it raise an error. */
    public static boolean canFail(Expr expr) {
        return Exprs.anyNode(
                expr,
                node -> node instanceof Expr.Lambda
                        || (node instanceof Expr.Call call
                                && !Routine.named(call.routine()).neverFails()));
    }
}
