package dev.firn.sql.rewrite.subquery;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.NotDistinct;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The input of an {@link Apply}, which is computed once and shared if the subquery needs its distinct values. */
final class OuterRows {
    private static final int NOT_SHARED = -1;

    private final Plan input;
    private final List<Column> read;
    private final FreshIds ids;
    private int sharedId = NOT_SHARED;

    OuterRows(Plan input, Plan subquery, FreshIds ids) {
        this.input = input;
        this.read = Columns.within(input.output(), Columns.outerOf(subquery));
        this.ids = ids;
    }

    /** The columns that the subquery reads. */
    List<Column> columns() {
        return read;
    }

    /** One row for each combination of values that {@link #columns} have. */
    Lifted distinctValues() {
        if (sharedId == NOT_SHARED) {
            sharedId = ids.sharedId();
        }
        List<Column> own = ids.columnsLike(input.output());
        Map<Integer, Column> renamed = Columns.byPosition(input.output(), own);
        List<Column> keys = read.stream()
                .map(column -> (Column) Columns.substitute(column, renamed))
                .toList();
        return holding(new Aggregate(new SharedScan(sharedId, own), keys, List.of()), keys);
    }

    /** A plan in which {@code copies} stand for {@link #columns}. */
    Lifted holding(Plan plan, List<Column> copies) {
        List<Expr> conditions = new ArrayList<>();
        for (int index = 0; index < copies.size(); index++) {
            conditions.add(new NotDistinct(read.get(index), copies.get(index)));
        }
        return new Lifted(plan, conditions, Columns.byPosition(read, copies));
    }

    /** Builds the final join on the outer rows. It comes after every call of {@link #distinctValues}. */
    Plan enclose(UnaryOperator<Plan> join) {
        return sharedId == NOT_SHARED
                ? join.apply(input)
                : new With(sharedId, Plans.pinned(input), join.apply(new SharedScan(sharedId, input.output())));
    }
}
