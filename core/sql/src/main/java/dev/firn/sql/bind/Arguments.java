package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bound arguments of a function that takes them by position and by name. */
record Arguments(List<Expr> positional, Map<String, Expr> named, Position position) {
    static Arguments bind(Expression.Call call, ExpressionBinder binder) {
        List<Expr> positional = new ArrayList<>();
        Map<String, Expr> named = new LinkedHashMap<>();
        for (Expression argument : call.arguments()) {
            if (!(argument instanceof Expression.NamedArgument pair)) {
                positional.add(binder.bind(argument));
            } else if (named.put(pair.name(), binder.bind(pair.value())) != null) {
                throw pair.position().error(ErrorCode.SYNTAX, "The argument " + pair.name() + " is given twice.");
            }
        }
        return new Arguments(positional, named, call.position());
    }

    /** The arguments by their parameters' names, or null if they do not fit those parameters. */
    @Nullable
    Map<String, Expr> fit(List<String> parameters) {
        if (positional.size() > parameters.size()
                || !parameters.subList(positional.size(), parameters.size()).containsAll(named.keySet())) {
            return null;
        }
        Map<String, Expr> all = new HashMap<>(named);
        for (int index = 0; index < positional.size(); index++) {
            all.put(parameters.get(index), positional.get(index));
        }
        return all;
    }

    List<Literal> positionalConstants() {
        return positional.stream()
                .map(value -> ExpressionBinder.evaluate(value, position))
                .toList();
    }

    Map<String, Literal> namedConstants() {
        Map<String, Literal> constants = new LinkedHashMap<>();
        named.forEach((name, value) -> constants.put(name, ExpressionBinder.evaluate(value, position)));
        return constants;
    }
}
