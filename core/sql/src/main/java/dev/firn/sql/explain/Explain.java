package dev.firn.sql.explain;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Generate;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What EXPLAIN shows: one step for each operator, each before its inputs. */
public final class Explain {
    private final ExprText text = new ExprText();

    /**
     * One operator. Ids count from 0 at the top.
     *
     * @param parent the id of the step that takes its rows, or -1
     * @param objects the table that it scans, or empty
     */
    public record Step(int id, int parent, int depth, String operation, String objects, String expressions, Plan plan) {
        /** The step as text, indented by its depth. */
        public String line() {
            return "  ".repeat(depth)
                    + Stream.of(operation, objects, expressions)
                            .filter(part -> !part.isEmpty())
                            .collect(Collectors.joining(" "));
        }
    }

    private Explain() {}

    public static List<Step> rows(Plan plan) {
        Explain explain = new Explain();
        Plans.forEach(plan, explain.text::learnNames);
        List<Step> steps = new ArrayList<>();
        explain.add(plan, -1, 0, steps);
        return steps;
    }

    /** A line for each step, indented by its depth. */
    public static String text(Plan plan) {
        return rows(plan).stream().map(Step::line).collect(Collectors.joining("\n"));
    }

    private void add(Plan plan, int parent, int depth, List<Step> steps) {
        int id = steps.size();
        steps.add(new Step(
                id, parent, depth, operation(plan), plan instanceof Scan scan ? scan.name() : "", details(plan), plan));
        Plans.inputs(plan).forEach(input -> add(input, id, depth + 1, steps));
    }

    /** Snowflake's name for the operator, where it has one. */
    public static String operation(Plan plan) {
        return switch (plan) {
            case Scan _ -> "TableScan";
            case Values _ -> "ValuesClause";
            case Generate _ -> "Generator";
            case Project _ -> "Projection";
            case Expand _ -> "GroupingSets";
            case TopN _ -> "SortWithLimit";
            case Window _ -> "WindowFunction";
            case With _ -> "WithClause";
            case SharedScan _ -> "WithReference";
            case Recursive _ -> "RecursiveCte";
            case Join join ->
                switch (join.kind()) {
                    case INNER -> join.keys().isEmpty() ? "CartesianJoin" : "InnerJoin";
                    case LEFT -> "LeftOuterJoin";
                    case RIGHT -> "RightOuterJoin";
                    case FULL -> "FullOuterJoin";
                    case SINGLE -> "SingleRowJoin";
                    case SEMI -> "SemiJoin";
                    case ANTI -> "AntiJoin";
                    case RIGHT_SEMI -> "RightSemiJoin";
                    case RIGHT_ANTI -> "RightAntiJoin";
                    case MARK, NULL_AWARE_MARK -> "MarkJoin";
                };
            default -> plan.getClass().getSimpleName();
        };
    }

    private String details(Plan plan) {
        return switch (plan) {
            case Scan scan ->
                list(scan.output(), text::of)
                        + (scan.filter().equals(Expr.TRUE) ? "" : " filter: " + text.of(scan.filter()));
            case Values values -> "rows: " + values.rows().size();
            case Generate generate -> "rows: " + generate.rows();
            case Project project -> list(project.assignments(), this::assignment);
            case Aggregate aggregate ->
                "groupKeys: " + list(aggregate.keys(), text::of) + " aggExprs: "
                        + list(aggregate.measures(), measure -> defined(measure.column(), text.of(measure.call())));
            case Sort sort -> list(sort.keys(), this::sortKey);
            case TopN top -> list(top.keys(), this::sortKey) + " rowCount: " + top.count();
            case Limit limit -> "rowCount: " + limit.count() + " offset: " + limit.offset();
            case Join join -> list(Plans.condition(join), text::of);
            case Window window ->
                list(window.calls(), call -> defined(call.column(), function(call.function()))) + " partitionBy: "
                        + list(window.partitionBy(), text::of) + " orderBy: " + list(window.orderBy(), this::sortKey);
            case With with -> "id: " + with.id();
            case SharedScan scan -> "id: " + scan.id() + " " + list(scan.output(), text::of);
            case Recursive loop -> "id: " + loop.id();
            case UnionAll union -> list(union.output(), text::of);
            default -> list(PlanExpressions.of(plan), text::of);
        };
    }

    private String assignment(Assignment assignment) {
        String value = text.of(assignment.value());
        return text.of(assignment.column()).equals(value) ? value : defined(assignment.column(), value);
    }

    private String defined(Column column, String value) {
        return text.of(column) + " := " + value;
    }

    private String function(WindowFunction function) {
        return switch (function) {
            case WindowFunction.Ranking ranking -> ranking + "()";
            case WindowFunction.Ntile(long buckets) -> "NTILE(" + buckets + ")";
            case WindowFunction.Shift shift ->
                (shift.offset() < 0 ? "LAG(" : "LEAD(") + text.of(shift.value()) + ", " + Math.abs(shift.offset())
                        + ")";
            case WindowFunction.NthValue nth ->
                "NTH_VALUE(" + text.of(nth.value()) + ", " + nth.position() + (nth.fromLast() ? ") FROM LAST" : ")");
            case WindowFunction.ChangeCount(Column value) -> "CONDITIONAL_CHANGE_EVENT(" + text.of(value) + ")";
            case WindowFunction.Aggregated aggregated -> text.of(aggregated.call());
        };
    }

    private String sortKey(SortKey key) {
        return text.of(key.column())
                + (key.descending() ? " DESC" : " ASC")
                + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }

    private static <T> String list(List<T> items, Function<T, String> describe) {
        return items.stream().map(describe).collect(Collectors.joining(", ", "[", "]"));
    }
}
