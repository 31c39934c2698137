package dev.firn.functions.range;

import dev.firn.columnar.stats.Bounds;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.routine.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Bounds an expression from the bounds of its columns. The promise is one-sided: every value that a row can give lies
 * within the result, and whatever is not understood is unbounded.
 */
public final class RangeAnalysis {
    private final IntFunction<Bounds> byColumnId;

    public RangeAnalysis(IntFunction<Bounds> byColumnId) {
        this.byColumnId = byColumnId;
    }

    /** False only when no row can pass. */
    public boolean mightBeTrue(Expr condition) {
        if (condition instanceof Expr.And(List<Expr> operands)) {
            for (Expr operand : operands) {
                if (!mightBeTrue(operand)) {
                    return false;
                }
            }
            return true;
        }
        return Truth.mayBeTrue(bounds(condition));
    }

    /** True only when every row passes, or fails with an error. */
    public boolean isAlwaysTrue(Expr condition) {
        Bounds bounds = bounds(condition);
        return !Truth.mayBeFalse(bounds) && !bounds.mayHaveNull();
    }

    public Bounds bounds(Expr expr) {
        if (expr instanceof Expr.Column column) {
            return byColumnId.apply(column.id());
        } else if (expr instanceof Expr.Let(Expr.Column name, Expr value, Expr body)) {
            Bounds bound = bounds(value);
            return new RangeAnalysis(id -> id == name.id() ? bound : byColumnId.apply(id)).bounds(body);
        }
        List<Bounds> children = new ArrayList<>();
        for (Expr child : Exprs.children(expr)) {
            children.add(bounds(child));
        }
        return combine(expr, children);
    }

    /** One step: a node's bounds from those of its children, in the order of {@link Exprs#children}. */
    public static Bounds combine(Expr expr, List<Bounds> children) {
        return switch (expr) {
            case Expr.Literal literal -> Bounds.of(literal.value());
            case Expr.Retype _, Expr.Let _ -> children.getLast();
            case Expr.Call call -> CallRanges.of(Routine.named(call.routine()), children);
            case Expr.Try(Expr.Call call) -> combine(call, children).withNull(true);
            case Expr.Compare compare -> Truth.compare(compare.operator(), children.get(0), children.get(1));
            case Expr.NotDistinct _ -> Truth.notDistinct(children.get(0), children.get(1));
            case Expr.In in -> Truth.in(children.getFirst(), in.candidates());
            case Expr.And _ -> Truth.and(children);
            case Expr.Or _ -> Truth.or(children);
            case Expr.Not _ -> Truth.not(children.getFirst());
            case Expr.IsNull _ ->
                Truth.of(children.getFirst().mayHaveNull(), children.getFirst().mayHaveValue(), false);
            case Expr.Case _ -> ofCase(children);
            case Expr.Coalesce _ -> ofCoalesce(children);
            case Expr.Column _, Expr.Aggregate _, Expr.Lambda _ -> Bounds.UNKNOWN;
        };
    }

    private static Bounds ofCase(List<Bounds> children) {
        Bounds result = Bounds.EMPTY;
        for (int index = 0; index + 1 < children.size(); index += 2) {
            Bounds condition = children.get(index);
            if (Truth.mayBeTrue(condition)) {
                result = result.union(children.get(index + 1));
                if (!Truth.mayBeFalse(condition) && !condition.mayHaveNull()) {
                    return result;
                }
            }
        }
        return result.union(children.getLast());
    }

    private static Bounds ofCoalesce(List<Bounds> operands) {
        Bounds result = Bounds.EMPTY;
        for (Bounds operand : operands) {
            result = result.union(operand);
            if (!operand.mayHaveNull()) {
                return result.withNull(false);
            }
        }
        return result;
    }
}
