package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Correlation;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Query;
import java.util.List;
import java.util.function.UnaryOperator;

/** Binds one subquery inside an expression. */
final class Subqueries {
    private final ExpressionBinder binder;
    private final Correlation correlation;

    Subqueries(ExpressionBinder binder) {
        this.binder = binder;
        this.correlation = new Correlation(binder.scope(), binder.block());
    }

    Expr scalar(Expression.Subquery subquery) {
        Plan plan = rows(subquery.query()).plan();
        List<Column> columns = plan.output();
        if (columns.size() != 1) {
            throw ErrorCode.WRONG_COLUMN_COUNT.error(
                    "A subquery that stands for a value must give one column, not " + columns.size() + ".");
        }
        return defer(columns.getFirst(), input -> new Plan.Apply(Plan.ApplyKind.SCALAR, input, plan, Expr.TRUE, null));
    }

    Expr exists(Expression.Exists exists) {
        return mark(Plan.ApplyKind.EXISTS, rows(exists.query()), Expr.TRUE);
    }

    Expr quantified(Expression.Quantified test) {
        Predicates predicates = new Predicates(binder);
        List<Expr> operand = predicates.fields(test.operand()).stream()
                .map(correlation::captureUnlessLiteral)
                .toList();
        Rows rows = rows(test.query());
        Comparison operator = test.all() ? test.operator().negated() : test.operator();
        Expr any = mark(Plan.ApplyKind.ANY, rows, predicates.compare(operator, operand, rows.columns()));
        return test.all() ? new Expr.Not(any) : any;
    }

    private Rows rows(Query query) {
        if (binder.scope().isInLambda()) {
            throw query.position().unsupported("a subquery in a lambda");
        }
        return QueryBinder.bind(query, binder.environment().inside(correlation));
    }

    private Expr mark(Plan.ApplyKind kind, Rows rows, Expr condition) {
        Column mark = binder.context().newColumn(DataType.BOOLEAN);
        return defer(mark, input -> new Plan.Apply(kind, input, rows.plan(), condition, mark));
    }

    private Expr defer(Column result, UnaryOperator<Plan> operator) {
        return binder.block().defer(result, Block.Kind.ROW, correlation.inputs(), operator);
    }
}
