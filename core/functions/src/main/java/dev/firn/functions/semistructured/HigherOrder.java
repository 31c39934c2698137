package dev.firn.functions.semistructured;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Lambda;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Binds FILTER, TRANSFORM and REDUCE. */
public final class HigherOrder {
    /** How often the accumulator's type may be widened to that of the body. */
    private static final int WIDENINGS = 2;

    private HigherOrder() {}

    @SqlFunction(value = "FILTER(ARRAY, lambda)", doc = "The elements for which `x -> condition` holds.")
    @SqlFunction(value = "TRANSFORM(ARRAY, lambda)", doc = "The result of `x -> expression` for each element.")
    @SqlFunction(
            value = "REDUCE(ARRAY, initial, lambda)",
            doc = "Folds the elements into one value with `(total, x) -> expression`.")
    @SuppressWarnings("DoNotCallSuggester") // Only the registry calls it.
    public static Expr withoutLambda(Invocation call) {
        throw call.invalid("its last argument must be a lambda, such as x -> x > 0");
    }

    /**
     * Binds a call that ends with a lambda.
     *
     * @param arguments those before the lambda
     * @param body binds the lambda's body, given its parameters; it may be asked more than once
     */
    public static Expr bind(
            String name, List<Expr> arguments, int parameterCount, Function<List<Expr>, Expr> body, Casts casts) {
        Lambda.Kind kind = Arrays.stream(Lambda.Kind.values())
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> ErrorCode.INVALID_ARGUMENT_TYPES.error("Function " + name + " does not take a lambda"));
        int expected = kind == Lambda.Kind.REDUCE ? 2 : 1;
        if (arguments.size() != expected || parameterCount != expected) {
            throw ErrorCode.WRONG_ARGUMENT_COUNT.error("Function " + name + " takes "
                    + (expected == 1
                            ? "an array and a lambda with one parameter"
                            : "an array, an initial value and a lambda with two parameters"));
        }
        Expr array = casts.implicit(arguments.getFirst(), DataType.ARRAY);
        Column element = Calls.placeholder(DataType.VARIANT);
        if (kind == Lambda.Kind.REDUCE) {
            return reduce(array, arguments.get(1), element, body, casts);
        }
        Expr result = body.apply(List.of(element));
        Expr converted = kind == Lambda.Kind.FILTER
                ? casts.implicit(result, DataType.BOOLEAN)
                : casts.explicit(result, DataType.VARIANT);
        return close(kind, List.of(array), List.of(element), converted, DataType.ARRAY);
    }

    private static Expr reduce(Expr array, Expr initial, Column element, Function<List<Expr>, Expr> body, Casts casts) {
        Column total = Calls.placeholder(roomy(initial.type()));
        Expr step = body.apply(List.of(total, element));
        for (int round = 0; round < WIDENINGS; round++) {
            DataType wider = roomy(casts.commonType(total.type(), step.type()));
            if (!wider.equals(total.type())) {
                total = Calls.placeholder(wider);
                step = body.apply(List.of(total, element));
            }
        }
        DataType type = total.type();
        return close(
                Lambda.Kind.REDUCE,
                List.of(array, casts.explicit(initial, type)),
                List.of(element, total),
                casts.explicit(step, type),
                type);
    }

    private static DataType roomy(DataType type) {
        return type.kind() == TypeKind.NUMBER
                ? DataType.number(DataType.MAX_PRECISION, type.scale())
                : Casts.widest(type.kind());
    }

    private static Expr close(Lambda.Kind kind, List<Expr> given, List<Column> parameters, Expr body, DataType type) {
        List<Expr> arguments = new ArrayList<>(given);
        Expr closed = capture(body, parameters, Set.of(), arguments);
        return Calls.fold(new Lambda(kind, List.copyOf(arguments), closed, type));
    }

    /** Numbers the parameters, and makes an argument of whatever else the body needs of the row. */
    private static Expr capture(Expr expr, List<Column> parameters, Set<Integer> letNames, List<Expr> arguments) {
        if (expr instanceof Column column && parameters.contains(column)) {
            return new Column(parameters.indexOf(column), column.type());
        } else if (expr instanceof Expr.Literal) {
            return expr;
        }
        boolean sameForAllElements = Exprs.columns(expr).stream()
                .noneMatch(column -> parameters.contains(column) || letNames.contains(column.id()));
        if (sameForAllElements && !ExprTraits.isVolatile(expr) && !ExprTraits.canFail(expr)) {
            arguments.add(expr);
            return new Column(arguments.size() - 1, expr.type());
        } else if (expr instanceof Expr.Aggregate) {
            throw ErrorCode.INVALID_VALUE.error("A lambda cannot hold this aggregate: compute it outside the lambda");
        } else if (expr instanceof Expr.Let(Column name, Expr value, Expr body)) {
            Set<Integer> inner = new HashSet<>(letNames);
            inner.add(name.id());
            return new Expr.Let(
                    name, capture(value, parameters, letNames, arguments), capture(body, parameters, inner, arguments));
        }
        return Exprs.mapChildren(expr, child -> capture(child, parameters, letNames, arguments));
    }
}
