package dev.firn.sql.syntax;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An expression. BETWEEN, LIKE, paths and other notations for functions are already calls or operators. */
public sealed interface Expression {
    Position position();

    /** A literal, or anything else that needs no binding. */
    record Constant(Expr value, Position position) implements Expression {}

    record Name(QualifiedName name) implements Expression {
        @Override
        public Position position() {
            return name.position();
        }
    }

    /** {@code $1}, counted from 1. */
    record Positional(List<String> qualifier, int number, Position position) implements Expression {}

    /** A session variable, or else a bind variable. Question marks are named "1", "2" and so on. */
    record Placeholder(String name, boolean sessionVariable, Position position) implements Expression {}

    /** An operator or notation that is the built-in function {@code name}. */
    record Operator(String name, List<Expression> operands, Position position) implements Expression {}

    record Compare(Comparison operator, Expression left, Expression right, Position position) implements Expression {}

    record Between(Expression operand, Expression low, Expression high, Position position) implements Expression {}

    /** AND when {@code all}, otherwise OR. */
    record Logical(boolean all, List<Expression> operands, Position position) implements Expression {}

    record Not(Expression operand, Position position) implements Expression {}

    record IsNull(Expression operand, Position position) implements Expression {}

    record InList(Expression operand, List<Expression> candidates, Position position) implements Expression {}

    /** A comparison with ALL or ANY of a query's rows. IN is = ANY. */
    record Quantified(Comparison operator, boolean all, Expression operand, Query query, Position position)
            implements Expression {}

    record Exists(Query query, Position position) implements Expression {}

    record Subquery(Query query, Position position) implements Expression {}

    /** Two or more expressions in parentheses. */
    record Row(List<Expression> fields, Position position) implements Expression {}

    record Cast(Expression operand, DataType type, boolean attempt, Position position) implements Expression {}

    record Case(
            @Nullable Expression subject,
            List<Expression> conditions,
            List<Expression> results,
            @Nullable Expression otherwise,
            Position position)
            implements Expression {}

    record Interval(String text, Position position) implements Expression {}

    record Call(
            QualifiedName name,
            List<Expression> arguments,
            boolean distinct,
            List<Query.SortItem> withinGroup,
            boolean ignoreNulls,
            boolean fromLast,
            @Nullable Window window)
            implements Expression {
        @Override
        public Position position() {
            return name.position();
        }
    }

    record NamedArgument(String name, Expression value, Position position) implements Expression {}

    record Lambda(List<LambdaParameter> parameters, Expression body, Position position) implements Expression {}

    record LambdaParameter(String name, @Nullable DataType type) {}

    record Star(
            List<String> qualifier,
            @Nullable String pattern,
            List<String> excluded,
            Map<String, Expression> replaced,
            Map<String, String> renamed,
            Position position)
            implements Expression {
        public static Star plain(Position position) {
            return new Star(List.of(), null, List.of(), Map.of(), Map.of(), position);
        }
    }

    record Window(
            List<Expression> partitionBy,
            List<Query.SortItem> orderBy,
            @Nullable Frame frame) {}

    record Frame(boolean rows, FrameBound start, FrameBound end) {}

    /** {@code direction} is -1 for PRECEDING, 0 for CURRENT ROW and 1 for FOLLOWING; no offset is UNBOUNDED. */
    record FrameBound(int direction, @Nullable Expression offset) {}
}
