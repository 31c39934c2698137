package dev.firn.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query, or a part of one that gives rows. */
public sealed interface Query extends Statement {
    Position position();

    record With(List<CommonTable> tables, Query body, Position position) implements Query {}

    record CommonTable(String name, List<String> columns, Query query, Position position) {}

    record Select(
            boolean distinct,
            List<SelectItem> items,
            @Nullable From from,
            @Nullable Expression where,
            @Nullable Grouping groupBy,
            @Nullable Expression having,
            @Nullable Expression qualify,
            Position position)
            implements Query {}

    /** {@code text} is the expression as written, which names a column that has no alias. */
    record SelectItem(Expression expression, @Nullable String alias, String text) {}

    record Values(List<List<Expression>> rows, Position position) implements Query {}

    /** One operator applied from left to right to two or more inputs. */
    record SetOperation(SetOperator operator, boolean all, boolean byName, List<Query> inputs, Position position)
            implements Query {}

    /** How rows of several queries combine. */
    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    record Ordered(Query input, List<SortItem> keys, Position position) implements Query {}

    /** {@code nullsFirst} is null when left to the session. ORDER BY ALL has a star as its expression. */
    record SortItem(
            Expression expression,
            boolean descending,
            @Nullable Boolean nullsFirst) {}

    record Limited(
            Query input,
            @Nullable Expression count,
            @Nullable Expression offset,
            Position position) implements Query {}

    /** A GROUP BY clause. */
    sealed interface Grouping {
        record All() implements Grouping {}

        /** ROLLUP and CUBE are already spelled out. A plain GROUP BY is one set. */
        record Sets(List<List<Expression>> sets) implements Grouping {}
    }
}
