package dev.firn.sql.rewrite.aggregate;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.NotDistinct;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Aggregates;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * {@code COUNT(DISTINCT x) GROUP BY k} becomes a count over {@code GROUP BY k, x}. Measures that cannot share that
 * inner grouping are computed apart and joined on the keys.
 */
public final class SplitDistinctAggregates {
    private SplitDistinctAggregates() {}

    public static boolean applies(Plan plan) {
        return plan instanceof Aggregate aggregate
                && aggregate.measures().stream()
                        .anyMatch(measure -> measure.call().distinct());
    }

    public static Plan apply(Plan plan, FreshIds ids) {
        return Plans.rewrite(plan, node -> applies(node) ? split((Aggregate) node, ids) : node);
    }

    private static Plan split(Aggregate aggregate, FreshIds ids) {
        Map<Set<Expr>, List<Measure>> groups = new LinkedHashMap<>();
        List<Measure> plain = new ArrayList<>();
        for (Measure measure : aggregate.measures()) {
            if (measure.call().distinct()) {
                Set<Expr> arguments = new HashSet<>(measure.call().arguments());
                arguments.removeIf(Literal.class::isInstance);
                groups.computeIfAbsent(arguments, _ -> new ArrayList<>()).add(measure);
            } else {
                plain.add(measure);
            }
        }
        List<List<Measure>> parts = new ArrayList<>(groups.values());
        if (Aggregates.canCombine(plain)) {
            parts.getFirst().addAll(plain);
        } else {
            parts.add(plain);
        }
        if (parts.size() == 1) {
            return inTwoSteps(new Aggregate(aggregate.input(), aggregate.keys(), parts.getFirst()), ids);
        }
        return joined(aggregate, parts, ids);
    }

    private static Plan joined(Aggregate aggregate, List<List<Measure>> parts, FreshIds ids) {
        int id = ids.sharedId();
        List<Column> input = aggregate.input().output();
        Plan result = inTwoSteps(new Aggregate(new SharedScan(id, input), aggregate.keys(), parts.getFirst()), ids);
        for (List<Measure> measures : parts.subList(1, parts.size())) {
            List<Column> own = ids.columnsLike(input);
            Map<Integer, Column> renamed = Columns.byPosition(input, own);
            Aggregate part = (Aggregate) PlanExpressions.map(
                    new Aggregate(new SharedScan(id, own), aggregate.keys(), measures),
                    expr -> Columns.substitute(expr, renamed));
            List<Expr> sameKeys = aggregate.keys().stream()
                    .<Expr>map(key -> new NotDistinct(key, Columns.substitute(key, renamed)))
                    .toList();
            result = Plans.join(JoinKind.INNER, result, applies(part) ? inTwoSteps(part, ids) : part, sameKeys);
        }
        return new With(id, Plans.pinned(aggregate.input()), result);
    }

    /** The DISTINCT measures all have the same arguments, and the others can be combined from parts. */
    private static Plan inTwoSteps(Aggregate aggregate, FreshIds ids) {
        List<Assignment> computed = new ArrayList<>();
        Map<Expr, Column> arguments = new LinkedHashMap<>();
        List<Measure> inner = new ArrayList<>();
        List<Measure> outer = new ArrayList<>();
        List<Assignment> defaulted = new ArrayList<>();
        for (Measure measure : aggregate.measures()) {
            Expr.Aggregate call = measure.call();
            if (call.distinct()) {
                List<Expr> values = call.arguments().stream()
                        .map(value -> value instanceof Literal
                                ? value
                                : arguments.computeIfAbsent(value, _ -> ids.columnFor(value, computed)))
                        .toList();
                outer.add(
                        new Measure(measure.column(), new Expr.Aggregate(call.routine(), values, false, call.type())));
            } else {
                Column part = ids.column(call.type());
                inner.add(new Measure(part, call));
                outer.add(new Measure(Aggregates.standIn(measure, ids, defaulted), Aggregates.combined(call, part)));
            }
        }
        if (arguments.isEmpty()) {
            // Without a key, the inner grouping would make a row out of none.
            arguments.put(Expr.TRUE, ids.columnFor(Expr.TRUE, computed));
        }
        Plan distinct = new Aggregate(
                Plans.extend(aggregate.input(), computed), Columns.union(aggregate.keys(), arguments.values()), inner);
        return Plans.extend(new Aggregate(distinct, aggregate.keys(), outer), defaulted);
    }
}
