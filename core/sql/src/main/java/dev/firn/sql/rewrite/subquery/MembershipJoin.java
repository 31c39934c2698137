package dev.firn.sql.rewrite.subquery;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.And;
import dev.firn.functions.expression.Expr.Coalesce;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.Not;
import dev.firn.functions.expression.Expr.Or;
import dev.firn.functions.expression.Expr.Retype;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Equality;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * The join for EXISTS, IN, ANY and ALL. The answer is TRUE if the test holds for some row, else NULL if it is NULL for
 * some row, else FALSE. Where a filter wants just one of those, a semi or anti join does.
 *
 * @param test empty for EXISTS
 */
record MembershipJoin(Plan left, Lifted subquery, List<Expr> test, Predicate<Expr> mayBeNull, FreshIds ids) {
    Plan build(Column mark, List<Expr> filter) {
        if (filter.contains(mark)) {
            return decided(JoinKind.SEMI, test, new Assignment(mark, Expr.TRUE));
        }
        boolean threeValued = test.stream().anyMatch(mayBeNull);
        if (threeValued && subquery.conditions().isEmpty() && test.size() == 1) {
            Equality key = Equality.across(test.getFirst(), Columns.output(subquery.plan()));
            if (key != null
                    && !key.nullsEqual()
                    && Columns.outerOf(subquery.plan()).isEmpty()) {
                return nullAware(key, mark);
            }
        }
        if (filter.contains(new Not(mark))) {
            return decided(JoinKind.ANTI, notFalse(), new Assignment(mark, Expr.FALSE));
        }
        return threeValued ? inTwoJoins(mark) : marked(left, subquery.plan(), subquery.conditionsAnd(test), mark);
    }

    private Plan decided(JoinKind kind, List<Expr> conjuncts, Assignment answer) {
        return Plans.extend(
                Plans.join(kind, left, subquery.plan(), subquery.conditionsAnd(conjuncts)), List.of(answer));
    }

    private Plan nullAware(Equality key, Column mark) {
        List<Assignment> onLeft = new ArrayList<>();
        List<Assignment> onRight = new ArrayList<>();
        BitSet own = Columns.output(left);
        // A key must be a column of its input, which a column of a query further out is not.
        Expr probe = Columns.readsOnly(key.outside(), own)
                ? key.outside()
                : new Retype(key.outside(), key.outside().type());
        JoinKey columns = new JoinKey(ids.columnFor(probe, onLeft), ids.columnFor(key.inside(), onRight), false);
        return new Join(
                JoinKind.NULL_AWARE_MARK,
                Plans.extend(left, onLeft),
                Plans.extend(subquery.plan(), onRight),
                List.of(columns),
                Expr.TRUE,
                mark);
    }

    private Plan inTwoJoins(Column mark) {
        int id = ids.sharedId();
        List<Column> columns = subquery.plan().output();
        List<Column> again = ids.columnsLike(columns);
        Column holds = ids.column(DataType.BOOLEAN);
        Column mayHold = ids.column(DataType.BOOLEAN);
        Plan first = marked(left, new SharedScan(id, columns), subquery.conditionsAnd(test), holds);
        List<Expr> doubt = Columns.substitute(subquery.conditionsAnd(notFalse()), Columns.byPosition(columns, again));
        Plan second = marked(first, new SharedScan(id, again), doubt, mayHold);
        Expr answer = new Or(List.of(holds, new And(List.of(mayHold, new Literal(null, DataType.BOOLEAN)))));
        return new With(id, Plans.pinned(subquery.plan()), Plans.extend(second, List.of(new Assignment(mark, answer))));
    }

    private List<Expr> notFalse() {
        return test.stream()
                .map(conjunct -> mayBeNull.test(conjunct)
                        ? new Coalesce(List.of(conjunct, Expr.TRUE), DataType.BOOLEAN)
                        : conjunct)
                .toList();
    }

    private static Plan marked(Plan left, Plan right, List<Expr> conjuncts, Column mark) {
        return new Join(JoinKind.MARK, left, right, List.of(), Exprs.and(conjuncts), mark);
    }
}
