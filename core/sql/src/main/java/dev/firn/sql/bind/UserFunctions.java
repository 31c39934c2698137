package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Correlation;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.bind.scope.Scope;
import dev.firn.sql.catalog.UserFunction;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes out calls of functions made by CREATE FUNCTION. */
final class UserFunctions {
    private static final int DEPTH = 10;

    /** An overload, with an argument of the right type for each parameter. */
    record Match(UserFunction function, List<Expr> arguments) {
        Scope parameters(Block block) {
            return new Scope(
                    IntStream.range(0, arguments.size())
                            .mapToObj(index -> Field.of(
                                    function.parameters().get(index).name(), block.reusable(arguments.get(index))))
                            .toList(),
                    null);
        }
    }

    private UserFunctions() {}

    /** The overload that needs the fewest conversions, or null if no function has that name. */
    static @Nullable Match match(Expression.Call call, Arguments arguments, boolean table, ExpressionBinder binder) {
        List<UserFunction> overloads = binder.environment().resolver().functions(call.name());
        if (overloads.isEmpty()) {
            return null;
        }
        UserFunction best = null;
        List<Expr> bestValues = List.of();
        int bestCost = Integer.MAX_VALUE;
        for (UserFunction overload : overloads) {
            List<Expr> values =
                    overload.returnsTable() == table ? values(overload, arguments, binder.environment()) : null;
            if (values != null && cost(overload, values) < bestCost) {
                best = overload;
                bestValues = values;
                bestCost = cost(overload, values);
            }
        }
        if (best == null) {
            List<DataType> types = Stream.concat(arguments.positional().stream(), arguments.named().values().stream())
                    .map(Expr::type)
                    .toList();
            throw call.position()
                    .error(
                            ErrorCode.INVALID_ARGUMENT_TYPES,
                            "No " + (table ? "table" : "scalar") + " function " + call.name() + " takes the arguments "
                                    + types + ".");
        }
        List<Expr> converted = new ArrayList<>();
        for (Expr value : bestValues) {
            converted.add(binder.casts()
                    .implicit(value, best.parameters().get(converted.size()).type()));
        }
        return new Match(best, converted);
    }

    static Expr value(Match call, Block block, Environment caller) {
        UserFunction function = call.function();
        caller.context().enter(DEPTH, function.body().position());
        Expr result = new ExpressionBinder(caller.isolated(function.resolver()), call.parameters(block), block)
                .bind(function.body());
        caller.context().leave(DEPTH);
        return caller.context()
                .casts()
                .assignment(result, function.results().getFirst().type());
    }

    /** {@code parameters} looks in the call's {@link Match#parameters}. */
    static Rows rows(Match call, Correlation parameters, Environment caller) {
        UserFunction function = call.function();
        Position position = function.body().position();
        if (!(function.body() instanceof Expression.Subquery body)) {
            throw position.error(ErrorCode.SYNTAX, "The body of a table function must be a query.");
        }
        Rows rows = QueryBinder.bind(
                body.query(), caller.isolated(function.resolver()).inside(parameters));
        List<UserFunction.Field> results = function.results();
        if (rows.fields().size() != results.size()) {
            throw position.error(
                    ErrorCode.WRONG_COLUMN_COUNT,
                    "The function declares " + results.size() + " columns, but its body gives "
                            + rows.fields().size() + ".");
        }
        BindContext context = caller.context();
        return rows.converted(
                        results.stream().map(UserFunction.Field::type).toList(), context.casts()::assignment, context)
                .renamed(results.stream().map(UserFunction.Field::name).toList(), position);
    }

    private static @Nullable List<Expr> values(UserFunction function, Arguments arguments, Environment caller) {
        Map<String, Expr> given = arguments.fit(
                function.parameters().stream().map(UserFunction.Field::name).toList());
        if (given == null) {
            return null;
        }
        List<Expr> values = new ArrayList<>();
        for (UserFunction.Field parameter : function.parameters()) {
            Expr value = given.get(parameter.name());
            if (value == null && parameter.defaultValue() != null) {
                value = ExpressionBinder.over(List.of(), caller.isolated(function.resolver()))
                        .constant(parameter.defaultValue());
            }
            if (value == null
                    || !Casts.isImplicit(value.type().kind(), parameter.type().kind())) {
                return null;
            }
            values.add(value);
        }
        return values;
    }

    /** A conversion between NUMBER and FLOAT counts for less than any other. */
    private static int cost(UserFunction function, List<Expr> values) {
        int cost = 0;
        for (int index = 0; index < values.size(); index++) {
            TypeKind from = values.get(index).type().kind();
            TypeKind to = function.parameters().get(index).type().kind();
            cost += from == to ? 0 : (Casts.isNumeric(from) && Casts.isNumeric(to)) ? 1 : 2;
        }
        return cost;
    }
}
