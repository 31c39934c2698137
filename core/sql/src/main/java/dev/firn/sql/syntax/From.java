package dev.firn.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A FROM clause, or a part of one. */
public sealed interface From {
    record Table(QualifiedName name, @Nullable TimeTravel timeTravel) implements From {}

    record Subquery(Query query, boolean lateral) implements From {}

    record TableFunction(Expression.Call call) implements From {}

    record Aliased(From input, String alias, List<String> columns, Position position) implements From {}

    /** A run of joins, from left to right. */
    record Joins(From first, List<Join> joins) implements From {}

    /** {@code closest} is the MATCH_CONDITION of an ASOF join. */
    record Join(
            JoinType type,
            From right,
            boolean natural,
            List<String> using,
            @Nullable Expression on,
            @Nullable Expression closest,
            Position position) {}

    /** Cross joins and commas are inner joins with no condition. */
    enum JoinType {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        ASOF
    }

    /** {@code size} is a number of rows, or else a percentage. */
    record Sample(
            From input,
            Expression size,
            boolean rows,
            @Nullable Expression seed) implements From {}

    /** The values are listed, or come from {@code valuesQuery}; with neither they are all that the column holds. */
    record Pivot(
            From input,
            Expression aggregate,
            @Nullable String aggregateAlias,
            QualifiedName column,
            List<Query.SelectItem> values,
            @Nullable Query valuesQuery,
            List<Query.SortItem> valuesOrder,
            @Nullable Expression otherwise)
            implements From {}

    record Unpivot(
            From input, boolean includeNulls, String valueColumn, String nameColumn, List<Query.SelectItem> columns)
            implements From {}
}
