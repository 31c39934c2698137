package dev.firn.sql.rewrite.aggregate;

import dev.firn.columnar.type.Lane;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A key that is a constant or a function of other keys, as in {@code GROUP BY day, YEAR(day)}, is computed for each
 * group.
 */
public final class DropDependentKeys {
    private DropDependentKeys() {}

    public static Plan apply(Plan plan) {
        return Plans.rewrite(
                plan,
                node -> node instanceof Aggregate aggregate && aggregate.input() instanceof Project project
                        ? drop(aggregate, project)
                        : node);
    }

    private static Plan drop(Aggregate aggregate, Project project) {
        List<Assignment> keys = project.assignments().stream()
                .filter(each -> aggregate.keys().contains(each.column()))
                .toList();
        // The two float zeros are one group, yet a function may tell them apart.
        Map<Integer, Column> plain = new HashMap<>();
        for (Assignment key : keys) {
            if (key.value() instanceof Column source && source.type().lane() != Lane.REAL) {
                plain.put(source.id(), key.column());
            }
        }
        List<Column> kept = new ArrayList<>(aggregate.keys());
        List<Assignment> computed = new ArrayList<>();
        for (Assignment key : keys) {
            Expr value = key.value();
            // Without any key, the grouping would make a row out of none.
            if (kept.stream().distinct().count() > 1
                    && !(value instanceof Column)
                    && !ExprTraits.isVolatile(value)
                    && Exprs.columns(value).stream().allMatch(column -> plain.containsKey(column.id()))) {
                kept.removeAll(List.of(key.column()));
                computed.add(new Assignment(key.column(), Columns.substitute(value, plain)));
            }
        }
        return computed.isEmpty()
                ? aggregate
                : Plans.extend(new Aggregate(project, kept, aggregate.measures()), computed);
    }
}
