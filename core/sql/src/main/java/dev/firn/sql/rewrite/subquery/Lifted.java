package dev.firn.sql.rewrite.subquery;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A subquery that no longer reads the outer row. Its rows for one outer row are those of {@code plan} that pass the
 * conditions.
 *
 * @param copies for each outer column's id, the plan's column that equals it. Empty unless the plan has been joined
 *     with the outer values, and then the conditions say just that.
 */
record Lifted(Plan plan, List<Expr> conditions, Map<Integer, Column> copies) {
    Lifted over(Plan other) {
        return new Lifted(other, conditions, copies);
    }

    boolean hasOuterValues() {
        return !copies.isEmpty();
    }

    /** The plan's columns that the conditions read, which operators above must pass on. */
    List<Column> carried() {
        return Columns.within(plan.output(), Columns.readBy(conditions));
    }

    List<Expr> conditionsAnd(List<Expr> more) {
        return Stream.concat(conditions.stream(), more.stream()).toList();
    }
}
