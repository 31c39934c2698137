package dev.firn.sql.bind;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.session.SessionSettings;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Correlation;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.catalog.PointInTime;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.catalog.UserFunction;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.Query;
import dev.firn.sql.syntax.TimeTravel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Binds one statement. */
public final class Binder {
    private final BindContext context;
    private final Environment environment;

    /**
     * Prepares to bind.
     *
     * @param bindingRows the values of bind variables by name: none, one row, or several for a batch of INSERT VALUES
     * @param describeOnly whether bind variables may lack a value
     */
    public Binder(
            Resolver resolver, SessionSettings settings, List<Map<String, Literal>> bindingRows, boolean describeOnly) {
        context = new BindContext(settings, bindingRows, describeOnly);
        environment = new Environment(context, resolver, null, null);
    }

    public BoundQuery query(Query query) {
        refuseBatch();
        return result(QueryBinder.bind(query, environment));
    }

    public BoundQuery view(Relation.View view) {
        return result(FromBinder.view(view, environment, Position.START));
    }

    public BoundChange change(Change change) {
        if (!(change instanceof Change.Insert batch && batch.query() instanceof Query.Values)) {
            refuseBatch();
        }
        Relation.Table table = environment.resolver().target(change.table());
        TargetColumns target = new TargetColumns(table.columns(), environment);
        return switch (change) {
            case Change.Insert insert -> new BoundChange(table, target.insert(insert), List.of(), false);
            case Change.Update update -> new ChangeBinder(table, target, environment).update(update);
            case Change.Delete delete -> new ChangeBinder(table, target, environment).delete(delete);
            case Change.Merge merge -> new ChangeBinder(table, target, environment).merge(merge);
        };
    }

    /** Converts the rows of a query that this binder has bound to the types of a table's columns. */
    public Plan assign(BoundQuery query, List<RelationColumn> columns) {
        Rows rows = Rows.of(
                query.plan(),
                query.columns().stream().map(BoundQuery.ResultColumn::name).toList());
        return new TargetColumns(columns, environment).store(rows, columns, Position.START);
    }

    public Literal constant(Expression expression) {
        return ExpressionBinder.over(List.of(), environment).constant(expression);
    }

    /** An expression over one row of those columns. Each column's id is its index. */
    public Expr expression(Expression expression, List<RelationColumn> columns) {
        List<Field> fields = new ArrayList<>();
        for (RelationColumn column : columns) {
            // Keeps later ids clear of these.
            context.newId();
            fields.add(Field.of(column.name(), new Column(fields.size(), column.type())));
        }
        ExpressionBinder binder = ExpressionBinder.over(fields, environment);
        Expr value = binder.perRow(expression, "this expression");
        if (!binder.block().missing(List.of(value)).isEmpty()) {
            throw expression.position().unsupported("a subquery or row number in this expression");
        }
        return value;
    }

    public PointInTime pointInTime(TimeTravel clause) {
        return FromBinder.pointInTime(clause, environment);
    }

    /** Raises the error that any call of the function would. */
    public void checkFunction(UserFunction function) {
        List<Expr> arguments = function.parameters().stream()
                .<Expr>map(parameter -> context.newColumn(parameter.type()))
                .toList();
        UserFunctions.Match call = new UserFunctions.Match(function, arguments);
        Block block = new Block(context);
        if (function.returnsTable()) {
            UserFunctions.rows(call, new Correlation(call.parameters(block), block), environment);
        } else {
            block.perRow(UserFunctions.value(call, block, environment), "a function's body", Position.START);
        }
    }

    /** The names of the bind variables met so far. */
    public List<String> parameters() {
        return context.parameters();
    }

    private void refuseBatch() {
        if (context.bindingRowCount() > 1) {
            throw Position.START.unsupported("array binding outside INSERT ... VALUES");
        }
    }

    /** A column of bare NULLs is text, as in Snowflake. */
    private BoundQuery result(Rows rows) {
        List<DataType> types = rows.columns().stream()
                .map(column -> column.type().kind() == TypeKind.NULL ? DataType.VARCHAR : column.type())
                .toList();
        Rows typed = rows.converted(types, context.casts()::explicit, context);
        return new BoundQuery(
                typed.plan(),
                typed.fields().stream()
                        .map(field -> new BoundQuery.ResultColumn(
                                field.name(), field.value().type(), field.nullable(), field.table()))
                        .toList());
    }
}
