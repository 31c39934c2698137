package dev.firn.services.show;

import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.definition.FunctionDefinition;
import dev.firn.services.definition.Keys;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.result.Report;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.command.Constraint;
import dev.firn.sql.command.Describe;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** DESCRIBE. */
public final class Descriptions {
    private Descriptions() {}

    public static Outcome describe(StatementContext context, Describe describe) {
        return switch (describe.type()) {
            case TABLE, VIEW -> relation(context, describe.name());
            case STAGE, FILE_FORMAT ->
                FileListings.describe(context.names().visible(Names.kind(describe.type()), describe.name()));
            case FUNCTION ->
                function(context.names()
                        .visible(
                                ObjectKind.FUNCTION,
                                FunctionDefinition.signature(describe.name(), describe.argumentTypes())));
            default -> throw describe.name().position().unsupported("DESCRIBE " + describe.type());
        };
    }

    private static Outcome relation(StatementContext context, QualifiedName name) {
        if (Names.isSystem(Names.qualify(context.session().place(), ObjectKind.TABLE, name))) {
            Relation.Table view = (Relation.Table) new StatementResolver(context).relation(name, null);
            return columns(
                    view.columns().stream()
                            .map(column -> TableColumn.of(column.name(), column.type()))
                            .toList(),
                    List.of());
        }
        CatalogObject table = context.names().visibleRelation(name);
        return columns(table.columns(), Keys.of(table));
    }

    private static Outcome columns(List<TableColumn> columns, List<Keys.Key> keys) {
        BiFunction<TableColumn, Constraint.Kind, String> isIn = (column, kind) -> ContainerListings.yesNo(keys.stream()
                .anyMatch(key -> key.kind() == kind && key.columns().contains(column.id())));
        return new Report<TableColumn>()
                .text("name", TableColumn::name)
                .text("type", column -> column.type().toString())
                .fixed("kind", "COLUMN")
                .text("null?", column -> ContainerListings.yesNo(column.nullable()))
                .text(
                        "default",
                        column -> ColumnListings.identity(column)
                                .orElse(column.properties().get(PropertyNames.DEFAULT)))
                .text("primary key", column -> isIn.apply(column, Constraint.Kind.PRIMARY))
                .text("unique key", column -> isIn.apply(column, Constraint.Kind.UNIQUE))
                .fixed("check", null)
                .fixed("expression", null)
                .text("comment", column -> column.properties().get(PropertyNames.COMMENT))
                .fixed("policy name", null)
                .fixed("privacy domain", null)
                .outcome(StatementKind.DESCRIBE, columns);
    }

    private static Outcome function(CatalogObject function) {
        FunctionDefinition definition = FunctionDefinition.of(function);
        return new Report<Map.Entry<String, String>>()
                .text("property", Map.Entry::getKey)
                .text("value", Map.Entry::getValue)
                .outcome(
                        StatementKind.DESCRIBE,
                        List.of(
                                Map.entry("signature", FunctionDefinition.parameters(function)),
                                Map.entry("returns", definition.returns()),
                                Map.entry("language", "SQL"),
                                Map.entry("body", definition.body())));
    }
}
