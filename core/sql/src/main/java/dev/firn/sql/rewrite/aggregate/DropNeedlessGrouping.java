package dev.firn.sql.rewrite.aggregate;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.numeric.RealArithmetic;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Aggregates;
import dev.firn.sql.statistics.Dependencies;
import dev.firn.sql.statistics.PlanStatistics;
import java.util.ArrayList;
import java.util.List;

/** Where no two rows share their keys, each row is its own group. */
public final class DropNeedlessGrouping {
    private DropNeedlessGrouping() {}

    public static Plan apply(Plan plan, PlanStatistics statistics) {
        return Plans.rewrite(
                plan,
                node -> node instanceof Aggregate aggregate
                                && !aggregate.keys().isEmpty()
                                && Aggregates.canCombine(aggregate.measures())
                                && new Dependencies(aggregate.input(), statistics).areUnique(aggregate.keys())
                        ? rowByRow(aggregate)
                        : node);
    }

    private static Plan rowByRow(Aggregate aggregate) {
        List<Assignment> assignments = new ArrayList<>();
        aggregate.keys().forEach(key -> assignments.add(new Assignment(key, asGrouped(key))));
        for (Measure measure : aggregate.measures()) {
            assignments.add(new Assignment(measure.column(), ofOneRow(measure.call())));
        }
        return new Plan.Project(aggregate.input(), assignments);
    }

    private static Expr ofOneRow(Expr.Aggregate call) {
        if (!Aggregates.isCount(call)) {
            return Calls.retype(asGrouped(call.arguments().getFirst()), call.type());
        }
        Expr one = new Expr.Literal(Int128.ONE, call.type());
        List<Expr.When> skipped = call.arguments().stream()
                .map(argument -> new Expr.When(new Expr.IsNull(argument), new Expr.Literal(Int128.ZERO, call.type())))
                .toList();
        return skipped.isEmpty() ? one : new Expr.Case(skipped, one, call.type());
    }

    /** Grouping drops the sign of a float's zero, and so does adding zero. */
    private static Expr asGrouped(Expr value) {
        DataType type = value.type();
        return type.lane() == Lane.REAL
                ? Calls.call(RealArithmetic.class, "add", type, value, new Expr.Literal(new Real(0), type))
                : value;
    }
}
