package dev.firn.services.show;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firn.columnar.type.DataType;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.services.api.Outcome;
import dev.firn.services.definition.Keys;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.result.Report;
import dev.firn.services.sequence.Counter;
import dev.firn.sql.command.Constraint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SHOW COLUMNS, and SHOW for keys. */
final class ColumnListings {
    private static final int MOST_BYTES_PER_CHARACTER = 4;

    private ColumnListings() {}

    private record ColumnOf(CatalogObject table, TableColumn column) {}

    /** The column at one position of a key. */
    private record KeyPart(CatalogObject table, Keys.Key key, int position, CatalogObject parent) {
        @Nullable
        String column() {
            return nameOf(table, key.columns().get(position));
        }

        static @Nullable String nameOf(CatalogObject table, int id) {
            return table.columns().stream()
                    .filter(column -> column.id() == id)
                    .map(TableColumn::name)
                    .findAny()
                    .orElse(null);
        }
    }

    static Outcome columns(Selection selection) {
        Report<ColumnOf> report = new Report<ColumnOf>()
                .text("table_name", row -> row.table().name())
                .text("schema_name", row -> selection.parentName(row.table()))
                .text("column_name", row -> row.column().name())
                .text("data_type", row -> typeAsJson(row.column()))
                .text("null?", row -> row.column().nullable() ? "true" : "NOT_NULL")
                .text("default", row -> row.column().properties().getOrDefault(PropertyNames.DEFAULT, ""))
                .fixed("kind", "COLUMN")
                .fixed("expression", "")
                .text("comment", row -> row.column().properties().getOrDefault(PropertyNames.COMMENT, ""))
                .text("database_name", row -> selection.databaseName(row.table()))
                .text("autoincrement", row -> identity(row.column()).orElse(""));
        List<ColumnOf> rows = selection.within(ObjectKind.TABLE, ObjectKind.VIEW).stream()
                .flatMap(table -> table.columns().stream().map(column -> new ColumnOf(table, column)))
                .toList();
        return selection.outcome(report, rows, row -> row.column().name());
    }

    static Optional<String> identity(TableColumn column) {
        return Optional.of(column.properties())
                .filter(Counter::isDefinedBy)
                .map(properties -> Counter.of(0, column.id(), properties))
                .map(counter -> "IDENTITY START " + counter.start() + " INCREMENT " + counter.increment());
    }

    private static String typeAsJson(TableColumn column) {
        DataType type = column.type();
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("type", type.kind().name());
        switch (type.kind()) {
            case NUMBER ->
                json.put("type", "FIXED").put("precision", type.precision()).put("scale", type.scale());
            case FLOAT -> json.put("type", "REAL");
            case VARCHAR ->
                json.put("type", "TEXT")
                        .put("length", type.precision())
                        .put(
                                "byteLength",
                                Math.min(
                                        (long) MOST_BYTES_PER_CHARACTER * type.precision(),
                                        Math.max(type.precision(), DataType.VARCHAR.precision())));
            case BINARY -> json.put("length", type.precision()).put("byteLength", type.precision());
            case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                json.put("precision", 0).put("scale", type.scale());
            default -> {}
        }
        return json.put("nullable", column.nullable()).toString();
    }

    static Outcome keys(Selection selection, Constraint.Kind kind) {
        Report<KeyPart> report = new Report<KeyPart>()
                .time("created_on", part -> part.table().creation().time())
                .text("database_name", part -> selection.databaseName(part.table()))
                .text("schema_name", part -> selection.parentName(part.table()))
                .text("table_name", part -> part.table().name())
                .text("column_name", KeyPart::column)
                .number("key_sequence", part -> part.position() + 1)
                .text("constraint_name", part -> part.key().name());
        return selection.outcome(
                report,
                parts(selection, selection.within(ObjectKind.TABLE), kind),
                part -> part.key().name());
    }

    /** Those of the tables in the scope, or else those that refer to them. */
    static Outcome foreignKeys(Selection selection, boolean exported) {
        List<CatalogObject> scoped = selection.within(ObjectKind.TABLE);
        Set<Long> parents = scoped.stream().map(CatalogObject::id).collect(Collectors.toSet());
        List<KeyPart> parts =
                parts(selection, exported ? selection.everywhere(ObjectKind.TABLE) : scoped, Constraint.Kind.FOREIGN);
        parts.removeIf(part -> exported && !parents.contains(part.parent().id()));
        Report<KeyPart> report = new Report<KeyPart>()
                .time("created_on", part -> part.table().creation().time())
                .text("pk_database_name", part -> selection.databaseName(part.parent()))
                .text("pk_schema_name", part -> selection.parentName(part.parent()))
                .text("pk_table_name", part -> part.parent().name())
                .text(
                        "pk_column_name",
                        part -> KeyPart.nameOf(
                                part.parent(), part.key().parentColumns().get(part.position())))
                .text("fk_database_name", part -> selection.databaseName(part.table()))
                .text("fk_schema_name", part -> selection.parentName(part.table()))
                .text("fk_table_name", part -> part.table().name())
                .text("fk_column_name", KeyPart::column)
                .number("key_sequence", part -> part.position() + 1)
                .fixed("update_rule", "NO ACTION")
                .fixed("delete_rule", "NO ACTION")
                .text("fk_name", part -> part.key().name())
                .text("pk_name", part -> part.key().parentKeyName(part.parent()))
                .fixed("deferrability", "NOT DEFERRABLE");
        return selection.outcome(report, parts, part -> part.key().name());
    }

    private static List<KeyPart> parts(Selection selection, List<CatalogObject> tables, Constraint.Kind kind) {
        List<KeyPart> parts = new ArrayList<>();
        for (CatalogObject table : tables) {
            for (Keys.Key key : Keys.of(table)) {
                CatalogObject parent = key.parent(selection.catalog(), table);
                if (key.kind() == kind
                        && parent.isLive()
                        && selection.context().rights().seesWithContainers(parent)) {
                    IntStream.range(0, key.columns().size())
                            .forEach(position -> parts.add(new KeyPart(table, key, position, parent)));
                }
            }
        }
        return parts;
    }
}
