package dev.firn.sql.rewrite.aggregate;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.NumberCasts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Call;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.numeric.ExactArithmetic;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.routine.Routine;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A key that is a multiple of some unit, as a timestamp cut to the hour is, gives way to its number of units. Those lie
 * side by side, so they index an array where the multiples would be hashed.
 */
public final class GroupByUnits {
    private static final String FLOOR_TO = Routine.id(Ticks.class, "floorTo");
    private static final String AT_MIDNIGHT = Routine.id(Timestamps.class, "atMidnight");
    private static final Set<String> PRODUCTS =
            Set.of(Routine.id(NumberCasts.class, "widen"), Routine.id(ExactArithmetic.class, "multiply"));

    private GroupByUnits() {}

    public static Plan apply(Plan plan, FreshIds ids) {
        return Plans.rewrite(
                plan,
                node -> node instanceof Aggregate aggregate && aggregate.input() instanceof Project project
                        ? regroup(aggregate, project, ids)
                        : node);
    }

    private static Plan regroup(Aggregate aggregate, Project project, FreshIds ids) {
        List<Assignment> before = new ArrayList<>(project.assignments());
        List<Column> keys = new ArrayList<>(aggregate.keys());
        List<Assignment> after = new ArrayList<>();
        for (Assignment key : project.assignments()) {
            if (keys.contains(key.column()) && isMultiple(key.value()) && !ExprTraits.isVolatile(key.value())) {
                Expr multiple = fromUnits(key.value(), ids, before);
                Column units = before.getLast().column();
                keys.replaceAll(each -> each.equals(key.column()) ? units : each);
                after.add(new Assignment(key.column(), multiple));
            }
        }
        return after.isEmpty()
                ? aggregate
                : Plans.select(
                        Plans.extend(
                                new Aggregate(new Project(project.input(), before), keys, aggregate.measures()), after),
                        aggregate.output());
    }

    private static boolean isMultiple(Expr key) {
        return switch (key) {
            case Expr.Retype retype -> isMultiple(retype.operand());
            case Call(String routine, List<Expr> arguments, var _) ->
                routine.equals(AT_MIDNIGHT)
                        || ((routine.equals(FLOOR_TO) || PRODUCTS.contains(routine))
                                && arguments.getLast() instanceof Expr.Literal(Int128 unit, var _)
                                && unit.signum() > 0);
            default -> false;
        };
    }

    /** The key as a function of a new column for its units, whose assignment joins the list. */
    private static Expr fromUnits(Expr key, FreshIds ids, List<Assignment> assignments) {
        if (!isMultiple(key)) {
            assignments.add(new Assignment(ids.column(key.type()), key));
            return assignments.getLast().column();
        }
        List<Expr> parts = new ArrayList<>(Exprs.children(key));
        if (key instanceof Call call && call.routine().equals(FLOOR_TO)) {
            Expr units = fromUnits(Calls.call(Ticks.class, "floorDivide", DataType.INTEGER, parts), ids, assignments);
            return Calls.call(NumberCasts.class, "widen", key.type(), units, parts.getLast());
        }
        parts.set(0, fromUnits(parts.getFirst(), ids, assignments));
        return Exprs.withChildren(key, parts);
    }
}
