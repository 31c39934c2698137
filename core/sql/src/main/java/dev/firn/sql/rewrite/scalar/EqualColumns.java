package dev.firn.sql.rewrite.scalar;

import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.sql.plan.Columns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The classes of columns that a chain of equalities makes equal. */
public final class EqualColumns {
    private final Map<Column, List<Column>> classes = new LinkedHashMap<>();

    /** Takes in a conjunct if it equates two columns, and says whether it did. */
    public boolean add(Expr conjunct) {
        if (!(conjunct instanceof Compare(Comparison operator, Column left, Column right))
                || operator != Comparison.EQUAL
                || left.id() == right.id()) {
            return false;
        }
        List<Column> merged = Columns.union(classOf(left), classOf(right));
        merged.forEach(column -> classes.put(column, merged));
        return true;
    }

    /** The column and all that equal it. */
    public List<Column> classOf(Column column) {
        return classes.getOrDefault(column, List.of(column));
    }

    public List<List<Column>> classes() {
        return classes.values().stream().distinct().toList();
    }
}
