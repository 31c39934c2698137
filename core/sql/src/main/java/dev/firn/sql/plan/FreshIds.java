package dev.firn.sql.plan;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.With;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;

/** Makes columns and shared results that a plan does not have yet. */
public final class FreshIds {
    private int nextColumn;
    private int nextShared;

    public FreshIds(Plan plan) {
        nextColumn = Columns.definedIn(plan).length();
        forEachSharedId(plan, id -> nextShared = Math.max(nextShared, id + 1));
    }

    private FreshIds() {}

    /** A copy whose ids depend only on its structure. It must read nothing from outside. */
    public static Plan numberedFromZero(Plan plan) {
        return new FreshIds().copy(plan);
    }

    public Column column(DataType type) {
        return new Column(nextColumn++, type);
    }

    public List<Column> columnsLike(List<? extends Expr> values) {
        return values.stream().map(value -> column(value.type())).toList();
    }

    public int sharedId() {
        return nextShared++;
    }

    /** The value as a column: itself if it is one, or else a new one, whose assignment joins the list. */
    public Column columnFor(Expr value, List<Assignment> assignments) {
        if (value instanceof Column column) {
            return column;
        }
        Column column = column(value.type());
        assignments.add(new Assignment(column, value));
        return column;
    }

    /** The same plan with new ids for all that it defines, so that both can stand in one statement. */
    public Plan copy(Plan plan) {
        Map<Integer, Column> renamed = new HashMap<>();
        Map<Integer, Integer> renumbered = new HashMap<>();
        forEachSharedId(plan, id -> renumbered.put(id, sharedId()));
        return Plans.rewrite(
                plan,
                node -> PlanExpressions.map(
                        renumber(node, id -> renumbered.getOrDefault(id, id)),
                        expr -> Columns.substitute(expr, renamed),
                        column -> renamed.computeIfAbsent(column.id(), _ -> column(column.type()))));
    }

    private static Plan renumber(Plan plan, UnaryOperator<Integer> change) {
        return switch (plan) {
            case With with -> new With(change.apply(with.id()), with.definition(), with.body());
            case Recursive loop -> new Recursive(change.apply(loop.id()), loop.anchor(), loop.step(), loop.output());
            case SharedScan scan -> new SharedScan(change.apply(scan.id()), scan.output());
            default -> plan;
        };
    }

    private static void forEachSharedId(Plan plan, IntConsumer visitor) {
        Plans.forEach(plan, node -> {
            if (node instanceof With with) {
                visitor.accept(with.id());
            } else if (node instanceof Recursive loop) {
                visitor.accept(loop.id());
            }
        });
    }
}
