package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.syntax.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Binds comparisons of values, and of lists of values. */
record Predicates(ExpressionBinder binder) {
    Expr compare(Expression.Compare compare) {
        if (compare.left() instanceof Expression.Row || compare.right() instanceof Expression.Row) {
            return compare(compare.operator(), fields(compare.left()), fields(compare.right()));
        }
        return binder.casts().compare(compare.operator(), binder.bind(compare.left()), binder.bind(compare.right()));
    }

    Expr between(Expression.Between between) {
        Expr operand = binder.bind(between.operand());
        Expr low = binder.bind(between.low());
        Expr high = binder.bind(between.high());
        return reuse(
                operand,
                value -> combine(
                        true,
                        List.of(
                                binder.casts().compare(Comparison.GREATER_OR_EQUAL, value, low),
                                binder.casts().compare(Comparison.LESS_OR_EQUAL, value, high))));
    }

    Expr in(Expression.InList in) {
        if (!(in.operand() instanceof Expression.Row)) {
            return binder.casts().in(binder.bind(in.operand()), binder.bindAll(in.candidates()));
        }
        List<Expr> operand = fields(in.operand());
        return combine(
                false,
                in.candidates().stream()
                        .map(candidate -> compare(Comparison.EQUAL, operand, fields(candidate)))
                        .toList());
    }

    List<Expr> fields(Expression expression) {
        return expression instanceof Expression.Row row
                ? binder.bindAll(row.fields()).stream()
                        .map(binder.block()::reusable)
                        .toList()
                : List.of(binder.bind(expression));
    }

    /** Lists are ordered by their first values that differ. */
    Expr compare(Comparison operator, List<Expr> left, List<Expr> right) {
        if (left.size() != right.size()) {
            throw ErrorCode.WRONG_COLUMN_COUNT.error(
                    "Cannot compare " + left.size() + " column(s) with " + right.size() + ".");
        }
        Casts casts = binder.casts();
        if (operator == Comparison.EQUAL || operator == Comparison.NOT_EQUAL) {
            return combine(
                    operator == Comparison.EQUAL,
                    IntStream.range(0, left.size())
                            .mapToObj(index -> casts.compare(operator, left.get(index), right.get(index)))
                            .toList());
        }
        Comparison strict = operator.holds(-1) ? Comparison.LESS : Comparison.GREATER;
        Expr result = casts.compare(operator, left.getLast(), right.getLast());
        for (int index = left.size() - 2; index >= 0; index--) {
            Expr tied =
                    combine(true, List.of(casts.compare(Comparison.EQUAL, left.get(index), right.get(index)), result));
            result = combine(false, List.of(casts.compare(strict, left.get(index), right.get(index)), tied));
        }
        return result;
    }

    /** AND when {@code all}, otherwise OR. */
    static Expr combine(boolean all, List<Expr> conditions) {
        return conditions.size() == 1
                ? conditions.getFirst()
                : Calls.fold(all ? new Expr.And(conditions) : new Expr.Or(conditions));
    }

    /** Copies a small value, which leaves conditions that pruning can read, and shares any other. */
    static Expr reuse(Expr value, UnaryOperator<Expr> body) {
        return Block.isCopyable(value) ? body.apply(value) : Calls.share(value, body);
    }
}
