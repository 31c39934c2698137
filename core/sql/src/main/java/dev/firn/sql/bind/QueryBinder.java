package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;

/** Binds a query of any form. */
final class QueryBinder {
    /** What a level of subquery counts towards the limit on depth. */
    private static final int DEPTH = 4;

    private QueryBinder() {}

    static Rows bind(Query query, Environment environment) {
        environment.context().enter(DEPTH, query.position());
        Rows rows = switch (query) {
            case Query.Select select -> SelectBinder.bind(select, List.of(), environment);
            case Query.Ordered ordered
            when ordered.input() instanceof Query.Select select ->
                SelectBinder.bind(select, ordered.keys(), environment);
            case Query.Ordered ordered ->
                SelectBinder.sort(bind(ordered.input(), environment), ordered.keys(), ordered.position(), environment);
            case Query.Limited limited -> limit(limited, environment);
            case Query.Values values -> values(values, environment);
            case Query.With with -> CommonTables.bind(with, environment);
            case Query.SetOperation operation ->
                SetOperations.combine(
                        operation,
                        operation.inputs().stream()
                                .map(input -> bind(input, environment))
                                .toList(),
                        environment.context());
        };
        environment.context().leave(DEPTH);
        return rows;
    }

    private static Rows limit(Query.Limited query, Environment environment) {
        Rows rows = bind(query.input(), environment);
        ExpressionBinder binder = ExpressionBinder.over(List.of(), environment);
        long offset = query.offset() == null ? 0 : binder.wholeNumber(query.offset(), 0, 0);
        long rest = Long.MAX_VALUE - offset;
        long count = query.count() == null ? rest : Math.min(rest, binder.wholeNumber(query.count(), 0, rest));
        // Directly above a sort, a limit can become a search for the best rows.
        return rows.withPlan(
                rows.plan() instanceof Plan.Project(Plan.Sort sort, List<Assignment> assignments)
                        ? new Plan.Project(new Plan.Limit(sort, offset, count), assignments)
                        : new Plan.Limit(rows.plan(), offset, count));
    }

    private static Rows values(Query.Values values, Environment environment) {
        ExpressionBinder binder = ExpressionBinder.over(List.of(), environment);
        int width = values.rows().getFirst().size();
        List<List<Expr>> rows = new ArrayList<>(values.rows().size());
        for (List<Expression> row : values.rows()) {
            if (row.size() != width) {
                throw row.getFirst()
                        .position()
                        .error(
                                ErrorCode.WRONG_COLUMN_COUNT,
                                "This row of VALUES has " + row.size() + " values, and the first has " + width + ".");
            }
            rows.add(new ArrayList<>(width));
            row.forEach(cell -> rows.getLast().add(binder.perRow(cell, "VALUES")));
        }
        List<String> names = new ArrayList<>();
        for (int index = 0; index < width; index++) {
            int column = index;
            List<Expr> cells = values.position()
                    .locating(() -> binder.casts()
                            .unify(rows.stream().map(row -> row.get(column)).toList()));
            for (int row = 0; row < cells.size(); row++) {
                rows.get(row).set(column, cells.get(row));
            }
            names.add("COLUMN" + (column + 1));
        }
        return Rows.of(values(rows, binder), names);
    }

    /** Rows that hold a subquery, or read an outer query's column, each become a query of their own. */
    static Plan values(List<List<Expr>> rows, ExpressionBinder binder) {
        List<Column> output = binder.context().newColumns(rows.getFirst());
        List<Plan> parts = new ArrayList<>();
        List<List<Expr>> run = null;
        for (List<Expr> row : rows) {
            if (row.stream().anyMatch(cell -> !(cell instanceof Literal) && !ExpressionBinder.isConstant(cell))) {
                List<Field> fields =
                        row.stream().map(cell -> Field.of("", cell)).toList();
                parts.add(
                        binder.block().fresh().project(Rows.ONE.plan(), fields).plan());
                run = null;
            } else {
                if (run == null) {
                    run = new ArrayList<>();
                    parts.add(new Plan.Values(binder.context().newColumns(output), run));
                }
                run.add(row);
            }
        }
        return parts.size() == 1 ? parts.getFirst() : new Plan.UnionAll(parts, output);
    }
}
