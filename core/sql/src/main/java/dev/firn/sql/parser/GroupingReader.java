package dev.firn.sql.parser;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.sql.grammar.SqlParser.GroupByContext;
import dev.firn.sql.grammar.SqlParser.GroupingElementContext;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;

/** Reads GROUP BY, and spells ROLLUP and CUBE out as grouping sets. */
final class GroupingReader {
    private static final int MAX_SETS = 4096;

    private final ExpressionReader expressions;

    GroupingReader(ExpressionReader expressions) {
        this.expressions = expressions;
    }

    Query.Grouping grouping(GroupByContext tree) {
        if (tree.all != null) {
            return new Query.Grouping.All();
        }
        List<List<Expression>> sets = List.of(List.of());
        for (GroupingElementContext element : tree.groupingElement()) {
            sets = product(sets, sets(element), ParseTrees.position(element));
        }
        return new Query.Grouping.Sets(sets);
    }

    private List<List<Expression>> sets(GroupingElementContext tree) {
        List<List<Expression>> sets = new ArrayList<>();
        if (tree.sets != null) {
            for (GroupingElementContext element : tree.groupingElement()) {
                sets.addAll(sets(element));
                checkCount(sets.size(), ParseTrees.position(element));
            }
            return sets;
        } else if (tree.expression() == null) {
            return List.of(List.of());
        }
        Expression expression = expressions.expression(tree.expression());
        if (expression instanceof Expression.Call call && call.name().toString().equals("ROLLUP")) {
            checkCount(call.arguments().size(), call.position());
            for (int length = call.arguments().size(); length >= 0; length--) {
                sets.add(call.arguments().subList(0, length).stream()
                        .flatMap(key -> ExpressionReader.fields(key).stream())
                        .toList());
            }
            return sets;
        } else if (expression instanceof Expression.Call call
                && call.name().toString().equals("CUBE")) {
            sets.add(List.of());
            for (Expression key : call.arguments()) {
                sets = product(sets, List.of(ExpressionReader.fields(key), List.of()), key.position());
            }
            return sets;
        }
        return List.of(ExpressionReader.fields(expression));
    }

    private static List<List<Expression>> product(
            List<List<Expression>> left, List<List<Expression>> right, Position position) {
        checkCount(left.size() * right.size(), position);
        List<List<Expression>> sets = new ArrayList<>();
        for (List<Expression> first : left) {
            for (List<Expression> second : right) {
                List<Expression> both = new ArrayList<>(first);
                both.addAll(second);
                sets.add(both);
            }
        }
        return sets;
    }

    private static void checkCount(int sets, Position position) {
        if (sets > MAX_SETS) {
            throw position.error(ErrorCode.LIMIT_EXCEEDED, "A query can have at most " + MAX_SETS + " grouping sets.");
        }
    }
}
