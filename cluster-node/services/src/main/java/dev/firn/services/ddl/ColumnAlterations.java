package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.range.ExprTraits;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.services.definition.Keys;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.query.QueryRunner;
import dev.firn.services.sample.SampleTables;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Alter;
import dev.firn.sql.command.ColumnDefinition;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** ALTER TABLE on columns and keys. No file is touched: only the catalog changes. */
final class ColumnAlterations {
    private final StatementContext context;
    private final CatalogObject table;
    private final TableShape shape;

    /** Whether the change is right only for the rows that the table has at the statement's snapshot. */
    private boolean dependsOnRows;

    ColumnAlterations(StatementContext context, QualifiedName name, CatalogObject table) {
        this.context = context;
        this.table = SampleTables.requireGenerated(table);
        this.shape = new TableShape(context, name, table);
    }

    /** False, with nothing done, if another statement has altered the table meanwhile. */
    boolean run(Alter.ColumnAction action) {
        apply(action);
        ClusteringKeys.requireKeyColumns(table, shape.columns());
        for (TableColumn column : shape.columns()) {
            if (!column.nullable()
                    && table.columns().stream().anyMatch(old -> old.id() == column.id() && old.nullable())) {
                requireNoNulls(column);
            }
        }
        long snapshot = context.snapshot().commit();
        return context.change((change, _) -> {
            if (!change.catalog().get(table.id()).equals(table)) {
                return false;
            } else if (dependsOnRows) {
                change.requireUnchanged(table.id(), snapshot);
            }
            change.draft().setColumns(table.id(), shape.columns());
            change.draft().setProperty(table.id(), Keys.PROPERTY, shape.storedKeys());
            return true;
        });
    }

    private void apply(Alter.ColumnAction action) {
        switch (action) {
            case Alter.AddColumns add -> add(add);
            case Alter.DropColumns drop ->
                drop.columns().stream()
                        .filter(column -> !drop.ifExists() || shape.has(column))
                        .forEach(shape::drop);
            case Alter.RenameColumn rename ->
                shape.change(rename.column(), column -> column.withName(rename.newName()));
            case Alter.AlterColumns alter ->
                alter.changes().forEach(change -> shape.change(change.column(), column -> changed(column, change)));
            case Alter.AddConstraint add -> shape.addKey(add.constraint());
            case Alter.DropConstraint drop -> shape.dropKey(drop);
            case Alter.RenameConstraint rename -> shape.renameKey(rename.name(), rename.newName());
        }
    }

    private TableColumn changed(TableColumn column, Alter.ColumnChange change) {
        return switch (change) {
            case Alter.SetType set -> column.withType(set.type());
            case Alter.SetNullable set -> column.withNullable(set.nullable());
            case Alter.SetDefault set -> shape.withDefault(column, set.text());
            case Alter.SetComment set -> TableShape.withProperty(column, PropertyNames.COMMENT, set.comment());
        };
    }

    private void add(Alter.AddColumns add) {
        List<ColumnDefinition> added = add.columns().stream()
                .filter(column -> !add.ifNotExists() || !shape.has(column.name()))
                .toList();
        Set<String> names = added.stream().map(ColumnDefinition::name).collect(Collectors.toSet());
        added.forEach(shape::add);
        add.constraints().stream()
                .filter(key -> names.containsAll(key.columns()))
                .forEach(shape::addKey);
        added.forEach(definition -> shape.change(definition.name(), column -> withInitialValue(column, definition)));
    }

    private TableColumn withInitialValue(TableColumn column, ColumnDefinition definition) {
        Expr value = definition.defaultText() == null
                ? Calls.nullOf(column.type())
                : shape.defaultValue(column, definition.defaultText());
        if (definition.identity() != null || ExprTraits.isVolatile(value)) {
            requireEmpty("A column that is added to a table with rows needs a constant default.");
            return column;
        }
        Value initial = Interpreter.evaluate(value);
        if (initial == null && !column.nullable()) {
            requireEmpty("A non-nullable column that is added to a table with rows needs a default.");
        }
        return column.withInitialValue(initial instanceof Bytes bytes ? bytes.copy() : initial);
    }

    private void requireEmpty(String otherwise) {
        dependsOnRows = true;
        if (context.snapshot().read(table).summary().rows() > 0) {
            throw ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\n" + otherwise);
        }
    }

    private void requireNoNulls(TableColumn column) {
        dependsOnRows = true;
        QueryRunner runner = new QueryRunner(context);
        Expr.Column value = new Expr.Column(0, column.type());
        Plan nulls = new Plan.Scan(
                runner.inputs().add(context.snapshot().read(table)),
                table.name(),
                List.of(new Plan.ScanColumn(value, column.id(), column.name())),
                new Expr.IsNull(value),
                List.of(value));
        if (!runner.literals(nulls, 1).isEmpty()) {
            throw ErrorCode.NULL_IN_NOT_NULL_COLUMN.error(
                    "Column '" + column.name() + "' contains NULL, so it cannot be made NOT NULL.");
        }
    }
}
