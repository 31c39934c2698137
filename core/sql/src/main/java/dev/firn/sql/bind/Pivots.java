package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.sql.bind.scope.Aggregation;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.CommonTable;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.bind.scope.Scope;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.From;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Binds PIVOT and UNPIVOT. */
final class Pivots {
    private static final int MAX_VALUES = 10_000;

    private Pivots() {}

    /** Groups by every column that the clause does not mention, with one filtered aggregate for each value. */
    static Rows pivot(Rows input, From.Pivot pivot, Environment environment) {
        BindContext context = environment.context();
        ExpressionBinder binder = ExpressionBinder.over(input.fields(), environment);
        Position position = pivot.aggregate().position();
        if (!(pivot.aggregate() instanceof Expression.Call call)
                || !FunctionRegistry.isAggregate(call.name().toString())
                || call.window() != null
                || call.arguments().isEmpty()) {
            throw position.error(ErrorCode.SYNTAX, "PIVOT needs a call of an aggregate function.");
        }
        Field spread = binder.scope().field(pivot.column());
        Set<Column> mentioned = binder.block().sources(binder.bind(call));
        List<Field> keys = input.visible().stream()
                .filter(field -> !field.equals(spread) && Collections.disjoint(mentioned, Exprs.columns(field.value())))
                .toList();
        List<Field> fields = new ArrayList<>(keys);
        Expression first = call.arguments().getFirst();
        Expression counted = first instanceof Expression.Star ? new Expression.Constant(Expr.TRUE, position) : first;
        for (Field value : values(input, spread, pivot, environment)) {
            Expr matches = position.locating(() -> value.value() instanceof Literal literal && literal.value() == null
                    ? new Expr.IsNull(spread.value())
                    : context.casts().compare(Comparison.EQUAL, spread.value(), value.value()));
            List<Expression> arguments = new ArrayList<>(call.arguments());
            arguments.set(
                    0,
                    new Expression.Case(
                            null,
                            List.of(new Expression.Constant(matches, position)),
                            List.of(counted),
                            null,
                            position));
            Expression cell = new Expression.Call(
                    call.name(), arguments, call.distinct(), call.withinGroup(), false, false, null);
            if (pivot.otherwise() != null) {
                Expression otherwise = new Expression.Constant(binder.constant(pivot.otherwise()), position);
                cell = new Expression.Operator("COALESCE", List.of(cell, otherwise), position);
            }
            fields.add(Field.of(
                    value.name() + (pivot.aggregateAlias() == null ? "" : "_" + pivot.aggregateAlias()),
                    binder.bind(cell)));
        }
        if (fields.isEmpty()) {
            throw position.error(ErrorCode.WRONG_COLUMN_COUNT, "PIVOT gives no columns.");
        }
        Aggregation aggregation = new Aggregation(
                context,
                binder.block(),
                input.plan(),
                List.of(keys.stream().map(Field::value).toList()),
                Aggregation::unexpected);
        List<Field> lifted = aggregation.liftFields(fields);
        return Rows.project(aggregation.plan(input.plan()), lifted, context);
    }

    /** Each value under the name of its column. */
    private static List<Field> values(Rows input, Field spread, From.Pivot pivot, Environment environment) {
        ExpressionBinder constants = ExpressionBinder.over(List.of(), environment);
        if (!pivot.values().isEmpty()) {
            return pivot.values().stream()
                    .map(item -> {
                        Literal value = constants.constant(item.expression());
                        return Field.of(
                                item.alias() == null ? columnName(value, constants.casts()) : item.alias(), value);
                    })
                    .toList();
        }
        Position position = pivot.column().position();
        if (environment.outer() != null) {
            throw position.unsupported("PIVOT with ANY or a subquery, inside an expression or a lateral join");
        }
        Plan plan = new Plan.Limit(valuesPlan(input, spread, pivot, environment), 0, MAX_VALUES + 1);
        for (CommonTable table = environment.commonTables(); table != null; table = table.previous()) {
            plan = table.around(plan);
        }
        List<Literal> values = environment.resolver().evaluate(plan);
        if (values.size() > MAX_VALUES) {
            throw position.error(ErrorCode.LIMIT_EXCEEDED, "PIVOT can make at most " + MAX_VALUES + " columns.");
        }
        return values.stream()
                .distinct()
                .map(value -> Field.of(columnName(value, constants.casts()), value))
                .toList();
    }

    private static Plan valuesPlan(Rows input, Field spread, From.Pivot pivot, Environment environment) {
        Position position = pivot.column().position();
        if (pivot.valuesQuery() != null) {
            Rows rows = QueryBinder.bind(pivot.valuesQuery(), environment);
            if (rows.fields().size() != 1) {
                throw position.error(ErrorCode.WRONG_COLUMN_COUNT, "The subquery of PIVOT must give one column.");
            }
            return rows.plan();
        }
        BindContext context = environment.context();
        Rows distinct = Aggregation.distinct(Rows.project(input.plan(), List.of(spread), context), context);
        List<Query.SortItem> order = pivot.valuesOrder().isEmpty()
                ? List.of(new Query.SortItem(Expression.Star.plain(position), false, null))
                : pivot.valuesOrder();
        return SelectBinder.sort(distinct, order, position, environment).plan();
    }

    /** Snowflake keeps the quotes of a literal in the name. */
    private static String columnName(Literal value, Casts casts) {
        Value text = Interpreter.evaluate(casts.explicit(value, DataType.VARCHAR));
        TypeKind kind = value.type().kind();
        return text == null || Casts.isNumeric(kind) || kind == TypeKind.BOOLEAN
                ? String.valueOf(text).toUpperCase(Locale.ROOT)
                : "'" + text + "'";
    }

    static Rows unpivot(Rows input, From.Unpivot unpivot, Environment environment) {
        BindContext context = environment.context();
        Scope scope = new Scope(input.fields(), null);
        List<Field> kept = new ArrayList<>(input.visible());
        List<Expr> labels = new ArrayList<>();
        List<Expr> written = new ArrayList<>();
        for (Query.SelectItem item : unpivot.columns()) {
            if (!(item.expression() instanceof Expression.Name(QualifiedName name))) {
                throw item.expression().position().error(ErrorCode.SYNTAX, "UNPIVOT takes the names of columns.");
            }
            Field field = scope.field(name);
            kept.remove(field);
            labels.add(Calls.retype(Calls.text(item.alias() == null ? field.name() : item.alias()), DataType.VARCHAR));
            written.add(field.value());
        }
        List<Expr> values = unpivot.columns()
                .getFirst()
                .expression()
                .position()
                .locating(() -> context.casts().unify(written));
        List<List<Expr>> variants = new ArrayList<>();
        for (int index = 0; index < values.size(); index++) {
            variants.add(Stream.concat(kept.stream().map(Field::value), Stream.of(labels.get(index), values.get(index)))
                    .toList());
        }
        kept.add(Field.of(unpivot.nameColumn(), labels.getFirst()));
        kept.add(Field.of(unpivot.valueColumn(), values.getFirst()));
        List<Column> output = context.newColumns(variants.getFirst());
        Rows rows = new Rows(input.plan(), kept).over(new Plan.Expand(input.plan(), output, variants));
        return unpivot.includeNulls()
                ? rows
                : rows.withPlan(new Plan.Filter(rows.plan(), new Expr.Not(new Expr.IsNull(output.getLast()))));
    }
}
