package dev.firn.sql.rewrite.aggregate;

import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Aggregates;
import dev.firn.sql.statistics.ColumnStatistics;
import dev.firn.sql.statistics.PlanStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers COUNT, MIN and MAX of a whole table from its statistics, where those are exact. */
public final class AggregateFromMetadata {
    private AggregateFromMetadata() {}

    public static Plan apply(Plan plan, PlanStatistics statistics) {
        return Plans.rewrite(
                plan,
                node -> node instanceof Aggregate aggregate && aggregate.keys().isEmpty()
                        ? answer(aggregate, statistics)
                        : node);
    }

    private static Plan answer(Aggregate aggregate, PlanStatistics statistics) {
        Project project = (Project) Plans.pinned(aggregate.input());
        Map<Integer, Expr> definitions = project.values();
        if (!(project.input() instanceof Scan scan)
                || !statistics.source(scan.source()).rowsAreExact()) {
            return aggregate;
        }
        Expr filter = scan.filter();
        if (ExprTraits.canFail(filter)
                || !new RangeAnalysis(id -> statistics.column(id).bounds()).isAlwaysTrue(filter)) {
            return aggregate;
        }
        long rows = statistics.source(scan.source()).rows();
        List<Expr> row = new ArrayList<>();
        for (Measure measure : aggregate.measures()) {
            Literal known = known((Expr.Aggregate) Columns.substitute(measure.call(), definitions), rows, statistics);
            if (known == null) {
                return aggregate;
            }
            row.add(known);
        }
        return new Values(aggregate.output(), List.of(row));
    }

    private static @Nullable Literal known(Expr.Aggregate call, long rows, PlanStatistics statistics) {
        List<Expr> arguments = call.arguments().stream()
                .filter(argument -> !(argument instanceof Literal literal) || literal.value() == null)
                .toList();
        if (arguments.isEmpty()) {
            return Aggregates.isCount(call) ? new Literal(Int128.of(rows), call.type()) : null;
        }
        if (arguments.size() > 1 || !(arguments.getFirst() instanceof Column column)) {
            return null;
        }
        ColumnStatistics known = statistics.column(column.id());
        if (!known.exact()) {
            return null;
        } else if (Aggregates.isCount(call)) {
            return new Literal(Int128.of(rows - known.nulls()), call.type());
        } else if (!Aggregates.isMin(call) && !Aggregates.isMax(call)) {
            return null;
        } else if (known.nulls() == rows) {
            return new Literal(null, call.type());
        }
        Value extreme =
                Aggregates.isMin(call) ? known.bounds().min() : known.bounds().max();
        return extreme == null ? null : new Literal(extreme, call.type());
    }
}
