package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.functions.semistructured.HigherOrder;
import dev.firn.functions.signature.Ordering;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Binds a call: of a built-in function, a function of the session, or a user's function. */
record CallBinder(ExpressionBinder binder) {
    private static final Set<String> COUNT_ROWS = Set.of("SEQ1", "SEQ2", "SEQ4", "SEQ8");
    private static final List<String> ROUND_PARAMETERS = List.of("EXPR", "SCALE", "ROUNDING_MODE");
    private static final int MAX_GROUPING_ARGUMENTS = 59;

    Expr call(Expression.Call call) {
        String name = call.name().toString();
        if (call.window() != null) {
            return new WindowBinder(binder, call, call.window()).bind();
        } else if (WindowBinder.needsWindow(name)) {
            throw ErrorCode.MISPLACED_FUNCTION.error("The window function " + name + " needs an OVER clause.");
        } else if (call.ignoreNulls()) {
            throw ErrorCode.SYNTAX.error(name + " does not take IGNORE NULLS.");
        } else if (FunctionRegistry.isAggregate(name)) {
            binder.block().noteAggregate();
            return aggregate(
                    call, argument -> binder.block().perRow(argument, "another aggregate function", call.position()));
        } else if (call.distinct() || !call.withinGroup().isEmpty()) {
            throw ErrorCode.SYNTAX.error(
                    name + " is not an aggregate function, so it takes no DISTINCT or WITHIN GROUP.");
        } else if (name.equals("GROUPING") || name.equals("GROUPING_ID")) {
            return grouping(call);
        } else if (!call.arguments().isEmpty() && call.arguments().getLast() instanceof Expression.Lambda lambda) {
            return withLambda(name, call.arguments().subList(0, call.arguments().size() - 1), lambda);
        } else if (!FunctionRegistry.exists(name)) {
            return outside(call);
        } else if (name.equals("ROUND")
                && call.arguments().stream().anyMatch(Expression.NamedArgument.class::isInstance)) {
            return roundByName(Arguments.bind(call, binder));
        }
        List<Expr> arguments = arguments(name, call.arguments());
        if (COUNT_ROWS.contains(name) || (name.equals("RANDOM") && !arguments.isEmpty())) {
            arguments.addFirst(binder.block().rowNumber());
        }
        return binder.context().functions().call(name, arguments);
    }

    /** ROUND is the one built-in scalar function that takes its arguments by name. */
    private Expr roundByName(Arguments arguments) {
        Map<String, Expr> given = arguments.fit(ROUND_PARAMETERS);
        if (given == null || !given.containsKey("EXPR")) {
            throw ErrorCode.WRONG_ARGUMENT_COUNT.error("ROUND takes EXPR, and optionally SCALE and ROUNDING_MODE.");
        }
        given.putIfAbsent("SCALE", Calls.integer(0));
        return binder.context()
                .functions()
                .call(
                        "ROUND",
                        ROUND_PARAMETERS.stream()
                                .flatMap(name -> Stream.ofNullable(given.get(name)))
                                .toList());
    }

    private Expr withLambda(String name, List<Expression> others, Expression.Lambda lambda) {
        Casts casts = binder.context().functions().casts();
        return HigherOrder.bind(
                name,
                arguments(name, others),
                lambda.parameters().size(),
                values -> {
                    Map<String, Expr> parameters = new HashMap<>();
                    for (int index = 0; index < values.size(); index++) {
                        Expression.LambdaParameter parameter =
                                lambda.parameters().get(index);
                        DataType type = parameter.type();
                        parameters.put(
                                parameter.name(),
                                type == null ? values.get(index) : casts.explicit(values.get(index), type));
                    }
                    return binder.in(binder.scope().withLambdaParameters(parameters))
                            .bind(lambda.body());
                },
                casts);
    }

    /** Each argument and WITHIN GROUP key goes through {@code prepare}. */
    Expr aggregate(Expression.Call call, UnaryOperator<Expr> prepare) {
        String name = call.name().toString();
        ExpressionBinder inner = binder.in(binder.scope().columnsFirst());
        boolean countsRows = name.equals("COUNT")
                && !call.distinct()
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Expression.Star star
                && star.equals(Expression.Star.plain(star.position()));
        if (call.arguments().isEmpty() && name.equals("COUNT")) {
            throw ErrorCode.WRONG_ARGUMENT_COUNT.error("COUNT needs an argument, or a star.");
        }
        List<Expr> arguments = new CallBinder(inner).arguments(name, countsRows ? List.of() : call.arguments());
        arguments.replaceAll(prepare);
        List<Ordering> order = call.withinGroup().stream()
                .map(item -> new Ordering(
                        prepare.apply(inner.bind(item.expression())), item.descending(), binder.nullsFirst(item)))
                .toList();
        return binder.context().functions().aggregate(name, arguments, call.distinct(), order, call.window() != null);
    }

    /** Stars are spelled out, and bare date parts become text. */
    List<Expr> arguments(String function, List<Expression> written) {
        List<Expr> arguments = new ArrayList<>(written.size());
        for (Expression argument : written) {
            if (argument instanceof Expression.Star star) {
                for (Field field : Stars.expand(star, binder)) {
                    if (function.startsWith("OBJECT_CONSTRUCT")) {
                        arguments.add(Calls.text(field.name()));
                    }
                    arguments.add(field.value());
                }
            } else if (argument instanceof Expression.Name(QualifiedName name)
                    && name.isSimple()
                    && FunctionRegistry.takesDatePart(function, arguments.size())) {
                arguments.add(Calls.text(name.last()));
            } else {
                arguments.add(binder.bind(argument));
            }
        }
        return arguments;
    }

    /** {@link Aggregation} gives it its value. */
    private Expr grouping(Expression.Call call) {
        if (call.arguments().isEmpty() || call.arguments().size() > MAX_GROUPING_ARGUMENTS) {
            throw ErrorCode.WRONG_ARGUMENT_COUNT.error("GROUPING takes 1 to " + MAX_GROUPING_ARGUMENTS + " arguments.");
        }
        List<Expr> keys = binder.in(binder.scope().columnsFirst()).bindAll(call.arguments());
        Block block = binder.block();
        return block.once(List.of("GROUPING", keys), () -> {
            Column bits = binder.context().newColumn(DataType.COUNT);
            List<Assignment> inputs =
                    keys.stream().map(key -> new Assignment(bits, key)).toList();
            return block.defer(bits, Block.Kind.AGGREGATE, inputs, UnaryOperator.identity());
        });
    }

    /** A function that the registry does not have. */
    private Expr outside(Expression.Call call) {
        Resolver resolver = binder.environment().resolver();
        Arguments arguments = Arguments.bind(call, binder);
        String name = call.name().toString();
        if (call.name().isSimple()
                && arguments.named().isEmpty()
                && arguments.positional().stream()
                        .allMatch(value -> ExpressionBinder.isConstant(value) && !ExprTraits.isVolatile(value))) {
            Literal value = resolver.contextFunction(name, arguments.positionalConstants());
            if (value != null) {
                return value;
            }
        }
        UserFunctions.Match match = UserFunctions.match(call, arguments, false, binder);
        if (match != null) {
            return UserFunctions.value(match, binder.block(), binder.environment());
        } else if (name.startsWith("SYSTEM$")
                && !arguments.positional().stream().allMatch(ExpressionBinder::isConstant)) {
            throw ErrorCode.NOT_CONSTANT.error("The arguments of " + name + " must be constants.");
        }
        // The registry words the error, with a near name.
        return binder.context().functions().call(name, arguments.positional());
    }
}
