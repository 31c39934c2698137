package dev.firn.sql.rewrite;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Flatten;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Follows a path into a document before its row is repeated by FLATTEN, as in {@code SELECT doc:id, f.value}. The
 * document would otherwise be copied and searched for each element.
 */
final class ExtractBeforeFlatten {
    private final FreshIds ids;
    private final BitSet repeated;
    private final Map<Expr, Column> extracted = new HashMap<>();
    private final List<Assignment> assignments = new ArrayList<>();

    private ExtractBeforeFlatten(FreshIds ids, BitSet repeated) {
        this.ids = ids;
        this.repeated = repeated;
    }

    static Plan apply(Plan plan, FreshIds ids) {
        Plan changed = plan;
        if (plan instanceof Project || plan instanceof Filter || plan instanceof Plan.Aggregate) {
            Plan input = ((Plan.Unary) plan).input();
            ExtractBeforeFlatten rule = new ExtractBeforeFlatten(ids, repeatedBy(input));
            Plan reading = PlanExpressions.map(plan, rule::extract);
            if (!rule.assignments.isEmpty()) {
                changed = Plans.select(Plans.withInputs(reading, List.of(rule.provide(input))), plan.output());
            }
        }
        return Plans.mapInputs(changed, input -> apply(input, ids));
    }

    private static BitSet repeatedBy(Plan plan) {
        return switch (plan) {
            case Flatten flatten -> Columns.output(flatten.input());
            case Project _, Filter _ -> repeatedBy(((Plan.Unary) plan).input());
            default -> new BitSet();
        };
    }

    private Expr extract(Expr expr) {
        if (expr instanceof Expr.Let(Column name, Expr value, Expr body)) {
            return new Expr.Let(name, extract(value), body);
        }
        boolean isPath = expr instanceof Expr.Call call
                && call.arguments().stream()
                        .anyMatch(argument -> argument.type().kind().isSemiStructured())
                && Columns.readsOnly(expr, repeated)
                && !ExprTraits.canFail(expr)
                && !ExprTraits.isVolatile(expr);
        return isPath
                ? extracted.computeIfAbsent(expr, _ -> ids.columnFor(expr, assignments))
                : Exprs.mapChildren(expr, this::extract);
    }

    private Plan provide(Plan plan) {
        if (plan instanceof Project project) {
            List<Column> added = assignments.stream().map(Assignment::column).toList();
            return new Project(
                    provide(project.input()),
                    Stream.concat(project.assignments().stream(), Plans.identities(added).stream())
                            .toList());
        }
        return Plans.mapInputs(
                plan, input -> plan instanceof Flatten ? Plans.extend(input, assignments) : provide(input));
    }
}
