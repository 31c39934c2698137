package dev.firn.sql.rewrite.scalar;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.And;
import dev.firn.functions.expression.Expr.Call;
import dev.firn.functions.expression.Expr.Case;
import dev.firn.functions.expression.Expr.Coalesce;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.In;
import dev.firn.functions.expression.Expr.IsNull;
import dev.firn.functions.expression.Expr.Let;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.Not;
import dev.firn.functions.expression.Expr.NotDistinct;
import dev.firn.functions.expression.Expr.Or;
import dev.firn.functions.expression.Expr.Retype;
import dev.firn.functions.expression.Expr.Try;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.routine.Routine;
import java.util.BitSet;
import java.util.List;

/** What an expression gives when some columns are NULL, as they are in an outer join's unmatched rows. */
public final class NullAnalysis {
    private NullAnalysis() {}

    /** True only if no row in which all those columns are NULL can pass. */
    public static boolean rejectsNulls(Expr condition, BitSet nullColumns) {
        return switch (condition) {
            case And(List<Expr> operands) -> operands.stream().anyMatch(operand -> rejectsNulls(operand, nullColumns));
            case Or(List<Expr> operands) -> operands.stream().allMatch(operand -> rejectsNulls(operand, nullColumns));
            case Not(IsNull(Expr operand)) -> isNullWhen(operand, nullColumns);
            default -> isNullWhen(condition, nullColumns);
        };
    }

    /** True only if the value is NULL whenever all those columns are. */
    public static boolean isNullWhen(Expr expr, BitSet nullColumns) {
        return switch (expr) {
            case Literal literal -> literal.value() == null;
            case Column column -> column.id() >= 0 && nullColumns.get(column.id());
            case Call call -> passesNullOn(call, nullColumns);
            case Try(Call call) -> passesNullOn(call, nullColumns);
            case Compare _, In _, Not _, Retype _ ->
                Exprs.children(expr).stream().anyMatch(operand -> isNullWhen(operand, nullColumns));
            case And _, Or _, Coalesce _ ->
                Exprs.children(expr).stream().allMatch(operand -> isNullWhen(operand, nullColumns));
            case Case choice ->
                isNullWhen(choice.otherwise(), nullColumns)
                        && choice.branches().stream()
                                .allMatch(branch -> rejectsNulls(branch.condition(), nullColumns)
                                        || isNullWhen(branch.result(), nullColumns));
            case Let let -> isNullWhen(let.body(), nullColumns);
            case IsNull _, NotDistinct _, Expr.Aggregate _, Expr.Lambda _ -> false;
        };
    }

    private static boolean passesNullOn(Call call, BitSet nullColumns) {
        for (int index = 0; index < call.arguments().size(); index++) {
            if (isNullWhen(call.arguments().get(index), nullColumns)
                    && !Routine.named(call.routine()).wide().parameterFor(index).nullable()) {
                return true;
            }
        }
        return false;
    }
}
