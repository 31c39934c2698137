package dev.firn.services.history;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of a scan's filter that sorting could serve, kept in query history for advice on clustering.
 *
 * @param conditions each reads one column, whose id here is its id in the table
 */
public record TableFilter(long tableId, List<Expr> conditions) {
    /** A statement keeps this many filters, each with this many conditions, so that history stays small. */
    static final int MOST = 16;

    private static final int MOST_SIZE = 200;

    public static TableFilter of(long tableId, Plan.Scan scan) {
        Map<Expr, Expr> fields = new HashMap<>();
        for (Plan.ScanColumn read : scan.columns()) {
            fields.put(
                    read.column(), new Expr.Column(read.field(), read.column().type()));
        }
        return new TableFilter(
                tableId,
                Exprs.conjuncts(scan.filter()).stream()
                        .filter(condition -> size(condition) <= MOST_SIZE
                                && Exprs.columns(condition).size() == 1)
                        .limit(MOST)
                        .map(condition -> Exprs.rewrite(
                                condition,
                                node -> node instanceof Expr.Column ? fields.getOrDefault(node, node) : node))
                        .toList());
    }

    private static long size(Expr expr) {
        return switch (expr) {
            case Expr.Literal literal -> size(literal.value());
            case Expr.In in ->
                size(in.operand())
                        + in.candidates().stream().mapToLong(TableFilter::size).sum();
            // Its name would be taken for a column of the table.
            case Expr.Let _ -> MOST_SIZE + 1;
            default ->
                1 + Exprs.children(expr).stream().mapToLong(TableFilter::size).sum();
        };
    }

    private static long size(@Nullable Value value) {
        return value instanceof Bytes bytes ? 1 + bytes.length() / 16 : 1;
    }
}
