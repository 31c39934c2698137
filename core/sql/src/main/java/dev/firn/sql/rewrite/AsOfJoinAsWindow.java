package dev.firn.sql.rewrite;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.IsNull;
import dev.firn.functions.expression.Expr.Not;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.AsOfJoin;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.NumberRows;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.WindowCall;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * An ASOF join becomes one sort: both sides' rows are merged in order of time, each left row takes the number of the
 * last right row before it, and an ordinary join fetches that row.
 */
final class AsOfJoinAsWindow {
    private AsOfJoinAsWindow() {}

    static Plan apply(AsOfJoin join, FreshIds ids) {
        Column rightNumber = ids.column(DataType.COUNT);
        Plan numbered = new NumberRows(join.right(), rightNumber);
        int id = ids.sharedId();

        Column time = ids.column(join.leftTime().type());
        Column tieBreak = ids.column(DataType.BOOLEAN);
        Column candidate = ids.column(DataType.COUNT);
        List<Column> keys =
                ids.columnsLike(join.keys().stream().map(JoinKey::left).toList());
        List<Column> carried = ids.columnsLike(join.left().output());
        List<Column> merged = Columns.union(List.of(time, tieBreak, candidate), Columns.union(keys, carried));

        boolean tiesMatch = join.operator().holds(0);
        List<Expr> left = new ArrayList<>(
                List.of(join.leftTime(), tiesMatch ? Expr.TRUE : Expr.FALSE, Calls.nullOf(candidate.type())));
        join.keys().forEach(key -> left.add(key.left()));
        left.addAll(join.left().output());

        List<Expr> right = new ArrayList<>(List.of(join.rightTime(), tiesMatch ? Expr.FALSE : Expr.TRUE, rightNumber));
        List<Expr> usable = new ArrayList<>(List.of(new Not(new IsNull(join.rightTime()))));
        for (JoinKey key : join.keys()) {
            right.add(key.right());
            if (!key.nullsEqual()) {
                usable.add(new Not(new IsNull(key.right())));
            }
        }
        right.addAll(Columns.nulls(carried));
        List<Column> again = ids.columnsLike(numbered.output());
        Map<Integer, Column> renamed = Columns.byPosition(numbered.output(), again);
        Plan candidates = Plans.filter(new SharedScan(id, again), Columns.substitute(usable, renamed));

        Plan union = new UnionAll(
                List.of(project(join.left(), left, ids), project(candidates, Columns.substitute(right, renamed), ids)),
                merged);
        Column match = ids.column(DataType.COUNT);
        WindowFunction.Frame upToHere =
                new WindowFunction.Frame(new WindowFunction.Unbounded(), new WindowFunction.Rows(0));
        Plan window = new Window(
                union,
                keys,
                List.of(new SortKey(time, join.operator().holds(-1), true), new SortKey(tieBreak, false, false)),
                List.of(new WindowCall(match, new WindowFunction.NthValue(candidate, 1, true, true, upToHere))));

        List<Assignment> restored = Plans.assign(join.left().output(), carried);
        restored.add(new Assignment(match, match));
        Plan leftRows = new Project(new Filter(window, new IsNull(candidate)), restored);
        List<Expr> sameRow = List.of(new Compare(Comparison.EQUAL, match, rightNumber));
        return new With(
                id,
                Plans.pinned(numbered),
                Plans.join(JoinKind.LEFT, leftRows, new SharedScan(id, numbered.output()), sameRow));
    }

    private static Plan project(Plan input, List<Expr> values, FreshIds ids) {
        return new Project(input, Plans.assign(ids.columnsLike(values), values));
    }
}
