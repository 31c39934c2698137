package dev.firn.sql.rewrite;

import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.WindowFunction;
import dev.firn.sql.plan.WindowFunction.Aggregated;
import dev.firn.sql.plan.WindowFunction.Frame;
import java.util.List;
import java.util.Map;

/** Rewrites two common windows into operators that need no partition to fit in memory. */
final class WindowsWithoutSorting {
    private WindowsWithoutSorting() {}

    static boolean applies(Plan plan) {
        return plan instanceof Window window && (totalsPartitions(window) || numbersAllRows(window));
    }

    static Plan apply(Plan plan, FreshIds ids) {
        return Plans.rewrite(
                plan,
                node -> !applies(node)
                        ? node
                        : totalsPartitions((Window) node)
                                ? joinedToTotals((Window) node, ids)
                                : numbered((Window) node, ids));
    }

    private static boolean totalsPartitions(Window window) {
        return window.orderBy().isEmpty()
                && window.calls().stream()
                        .allMatch(call -> call.function() instanceof Aggregated(Expr.Aggregate _, Frame frame)
                                && frame.equals(Frame.PARTITION));
    }

    static boolean numbersAllRows(Window window) {
        return window.partitionBy().isEmpty()
                && window.calls().size() == 1
                && window.calls().getFirst().function() == WindowFunction.Ranking.ROW_NUMBER;
    }

    private static Plan joinedToTotals(Window window, FreshIds ids) {
        int id = ids.sharedId();
        List<Column> input = window.input().output();
        List<Column> own = ids.columnsLike(input);
        Map<Integer, Column> renamed = Columns.byPosition(input, own);
        List<Column> keys = window.partitionBy().stream().distinct().toList();
        Plan totals = new Aggregate(
                new SharedScan(id, own),
                keys.stream()
                        .map(key -> (Column) Columns.substitute(key, renamed))
                        .toList(),
                window.calls().stream()
                        .map(call -> new Measure(call.column(), (Expr.Aggregate)
                                Columns.substitute(((Aggregated) call.function()).call(), renamed)))
                        .toList());
        List<Expr> sameKeys = keys.stream()
                .<Expr>map(key -> new Expr.NotDistinct(key, Columns.substitute(key, renamed)))
                .toList();
        Plan joined = Plans.join(JoinKind.LEFT, new SharedScan(id, input), totals, sameKeys);
        return new With(id, Plans.pinned(window.input()), Plans.select(joined, window.output()));
    }

    private static Plan numbered(Window window, FreshIds ids) {
        Column number = window.calls().getFirst().column();
        Column fromZero = ids.column(number.type());
        Plan rows = window.orderBy().isEmpty() ? window.input() : new Plan.Sort(window.input(), window.orderBy());
        List<Assignment> assignments = Plans.identities(window.input().output());
        assignments.add(
                new Assignment(number, Calls.call(Ticks.class, "add", number.type(), fromZero, Calls.integer(1))));
        return new Project(new Plan.NumberRows(rows, fromZero), assignments);
    }
}
