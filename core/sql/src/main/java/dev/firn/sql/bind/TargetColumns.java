package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.bind.scope.Scope;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Fits values to the columns of a table: by name or position, converted, and with defaults for the rest. */
final class TargetColumns {
    private final List<RelationColumn> columns;
    private final Environment environment;
    private final Map<String, RelationColumn> byName = new HashMap<>();

    TargetColumns(List<RelationColumn> columns, Environment environment) {
        this.columns = columns;
        this.environment = environment;
        columns.forEach(column -> byName.put(column.name(), column));
    }

    /** No names means every column. */
    List<RelationColumn> named(List<QualifiedName> names) {
        Set<String> seen = new HashSet<>();
        List<RelationColumn> named = new ArrayList<>();
        for (QualifiedName name : names) {
            RelationColumn column = byName.get(name.last());
            if (column == null) {
                throw new Scope(
                                columns.stream()
                                        .map(each -> Field.of(each.name(), Expr.TRUE))
                                        .toList(),
                                null)
                        .unknown(name);
            } else if (!seen.add(name.last())) {
                throw name.position().error(ErrorCode.AMBIGUOUS_COLUMN, "duplicate column name '" + name.last() + "'");
            }
            named.add(column);
        }
        return names.isEmpty() ? columns : named;
    }

    Plan insert(Change.Insert insert) {
        List<RelationColumn> named = named(insert.columns());
        if (!(insert.query() instanceof Query.Values values)) {
            return store(
                    QueryBinder.bind(insert.query(), environment),
                    named,
                    insert.query().position());
        }
        // Each value is converted straight to its column's type, not to one that the rows have in common.
        BindContext context = environment.context();
        ExpressionBinder binder = ExpressionBinder.over(List.of(), environment);
        List<List<Expr>> rows = new ArrayList<>();
        for (int batchRow = 0; batchRow < context.bindingRowCount(); batchRow++) {
            context.useBindingRow(batchRow);
            for (List<Expression> row : values.rows()) {
                rows.add(values(row, named, binder));
            }
        }
        return withDefaults(
                Rows.of(
                        QueryBinder.values(rows, binder),
                        named.stream().map(RelationColumn::name).toList()),
                named);
    }

    /** Every column of the table, from rows that give the named ones. */
    Plan store(Rows rows, List<RelationColumn> named, Position position) {
        checkCount(rows.fields().size(), named, position);
        List<Field> fields = new ArrayList<>();
        for (RelationColumn column : named) {
            fields.add(Field.of(
                    column.name(), convert(rows.fields().get(fields.size()).value(), column, position)));
        }
        return withDefaults(Rows.project(rows.plan(), fields, environment.context()), named);
    }

    private Plan withDefaults(Rows rows, List<RelationColumn> named) {
        if (named.equals(columns)) {
            return rows.plan();
        }
        Block block = new Block(environment.context());
        List<Expr> row = complete(rows.columns(), named, block);
        return block.project(
                        rows.plan(),
                        row.stream().map(value -> Field.of("", value)).toList())
                .plan();
    }

    /** The word DEFAULT stands for the column's default. */
    List<Expr> values(List<Expression> written, List<RelationColumn> named, ExpressionBinder binder) {
        checkCount(written.size(), named, written.getFirst().position());
        List<Expr> values = new ArrayList<>(written.size());
        for (Expression expression : written) {
            RelationColumn column = named.get(values.size());
            values.add(
                    expression instanceof Expression.Name(QualifiedName name)
                                    && name.toString().equals("DEFAULT")
                                    && binder.scope().matches(name).isEmpty()
                            ? defaultOf(column, List.of(), binder.block())
                            : convert(binder.perRow(expression, "a value to store"), column, expression.position()));
        }
        return values;
    }

    /** A value for every column of the table. A default may read the columns before its own. */
    List<Expr> complete(List<Expr> values, List<RelationColumn> named, Block block) {
        Map<String, Expr> given = new HashMap<>();
        for (int index = 0; index < values.size(); index++) {
            given.put(named.get(index).name(), values.get(index));
        }
        List<Field> row = new ArrayList<>();
        for (RelationColumn column : columns) {
            Expr value = given.get(column.name());
            row.add(Field.of(column.name(), value != null ? value : defaultOf(column, row, block)));
        }
        return row.stream().map(Field::value).toList();
    }

    private Expr defaultOf(RelationColumn column, List<Field> earlier, Block block) {
        Expression written = column.defaultValue();
        if (written == null) {
            return Calls.nullOf(column.type());
        }
        ExpressionBinder binder = new ExpressionBinder(environment, new Scope(earlier, null), block);
        return convert(binder.perRow(written, "a default"), column, written.position());
    }

    Expr convert(Expr value, RelationColumn column, Position position) {
        try {
            return environment.context().casts().assignment(value, column.type());
        } catch (FirnException error) {
            throw position.error(error.code(), error.getMessage() + " for column " + column.name());
        }
    }

    private static void checkCount(int count, List<RelationColumn> named, Position position) {
        if (count != named.size()) {
            throw position.error(
                    ErrorCode.WRONG_COLUMN_COUNT,
                    "Insert value list does not match column list expecting " + named.size() + " but got " + count);
        }
    }
}
