package dev.firn.engine.aggregate;

import dev.firn.columnar.type.Lane;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to aggregate. Keys and arguments are expressions over the input, so a projection below can be fused in.
 *
 * @param keys with none, there is one group even if there is no row
 */
public record Grouping(List<Column> input, List<Expr> keys, List<Expr.Aggregate> calls, SumAllowance allowance) {
    /** The aggregation as it stands, or with the projection below it folded in where that repeats no costly work. */
    public static Grouping of(Plan.Aggregate aggregate) {
        List<Expr> keys = List.copyOf(aggregate.keys());
        List<Expr.Aggregate> calls =
                aggregate.measures().stream().map(Plan.Measure::call).toList();
        if (aggregate.input() instanceof Plan.Project project && canFuse(aggregate)) {
            Map<Expr, Expr> values = new HashMap<>();
            project.assignments().forEach(assignment -> values.put(assignment.column(), assignment.value()));
            UnaryOperator<Expr> inline = expr ->
                    Exprs.rewrite(expr, node -> node instanceof Column ? values.getOrDefault(node, node) : node);
            keys = keys.stream().map(inline).toList();
            calls = calls.stream()
                    .map(call -> (Expr.Aggregate) inline.apply(call))
                    .toList();
        }
        return new Grouping(inputOf(aggregate).output(), keys, calls, new SumAllowance(calls.size()));
    }

    /** The same aggregation, of other rows. Its states can be merged with this one's. */
    public Grouping over(List<Column> otherInput, List<Expr> otherKeys, List<Expr.Aggregate> otherCalls) {
        return new Grouping(otherInput, otherKeys, otherCalls, allowance);
    }

    AggregateStates newStates() {
        return new AggregateStates(input, calls, keys.isEmpty(), allowance);
    }

    /** The plan whose rows the aggregation reads. */
    public static Plan inputOf(Plan.Aggregate aggregate) {
        return aggregate.input() instanceof Plan.Project project && canFuse(aggregate)
                ? project.input()
                : aggregate.input();
    }

    /** A value that is used twice would be computed twice, which the JIT undoes only for plain arithmetic. */
    private static boolean canFuse(Plan.Aggregate aggregate) {
        Map<Column, Long> uses = Stream.concat(
                        aggregate.keys().stream(), aggregate.measures().stream().map(Plan.Measure::call))
                .flatMap(Grouping::mentions)
                .collect(Collectors.groupingBy(column -> column, Collectors.counting()));
        return ((Plan.Project) aggregate.input())
                .assignments().stream()
                        .allMatch(assignment ->
                                uses.getOrDefault(assignment.column(), 0L) <= 1 || isArithmetic(assignment.value()));
    }

    private static Stream<Column> mentions(Expr expr) {
        return expr instanceof Column column
                ? Stream.of(column)
                : Exprs.children(expr).stream().flatMap(Grouping::mentions);
    }

    private static boolean isArithmetic(Expr value) {
        return value instanceof Column
                || (!ExprTraits.isVolatile(value)
                        && !Exprs.anyNode(value, node -> node.type().lane() == Lane.BYTES));
    }
}
