package dev.firn.services.information;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.table.TableSummary;
import dev.firn.reclusterer.key.ClusteringKey;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.definition.Keys;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.result.Report;
import dev.firn.services.sequence.Counter;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Constraint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of INFORMATION_SCHEMA on tables, their columns and their keys. */
final class TableViews {
    private static final int MOST_BYTES_PER_CHARACTER = 4;

    private TableViews() {}

    private record ColumnOf(CatalogObject table, TableColumn column, int position) {
        DataType type() {
            return column.type();
        }

        boolean is(TypeKind kind) {
            return type().kind() == kind;
        }

        <T> @Nullable T ofIdentity(Function<Counter, T> part) {
            return Counter.isDefinedBy(column.properties())
                    ? part.apply(Counter.of(table.id(), column.id(), column.properties()))
                    : null;
        }
    }

    private record KeyOf(CatalogObject table, Keys.Key key) {}

    static Outcome.Rows tables(Contents contents) {
        StatementContext context = contents.context();
        Map<Long, TableSummary> sizes = new HashMap<>();
        Function<CatalogObject, Optional<TableSummary>> size = object -> Optional.of(object)
                .filter(table -> table.kind() == ObjectKind.TABLE)
                .map(table -> sizes.computeIfAbsent(
                        table.id(), _ -> context.snapshot().read(table).summary()));
        Report<CatalogObject> report = contents.owned("TABLE")
                .text(
                        "TABLE_TYPE",
                        table -> table.kind() == ObjectKind.VIEW
                                ? "VIEW"
                                : table.persistence() == Persistence.TEMPORARY ? "TEMPORARY TABLE" : "BASE TABLE")
                .text("IS_TRANSIENT", table -> Contents.yesNo(table.persistence() == Persistence.TRANSIENT))
                .text(
                        "CLUSTERING_KEY",
                        table -> ClusteringKey.of(table)
                                .map(key -> key.display(table.columns()))
                                .orElse(null))
                .number(
                        "ROW_COUNT",
                        table -> size.apply(table).map(TableSummary::rows).orElse(null))
                .number(
                        "BYTES",
                        table -> size.apply(table).map(TableSummary::bytes).orElse(null))
                .number(
                        "RETENTION_TIME",
                        table -> table.kind() == ObjectKind.VIEW ? null : Retention.days(contents.catalog(), table))
                .time(
                        "LAST_ALTERED",
                        table -> context.node()
                                .metadata()
                                .lastChanged(table.id())
                                .orElse(table.creation().time()))
                .text("AUTO_CLUSTERING_ON", table -> Contents.yesNo(ClusteringKey.isAutomatic(table)))
                .text("IS_TEMPORARY", table -> Contents.yesNo(table.persistence() == Persistence.TEMPORARY))
                .fixed("IS_ICEBERG", "NO")
                .fixed("IS_DYNAMIC", "NO")
                .fixed("IS_HYBRID", "NO");
        return Contents.described(report, contents.objects(ObjectKind.TABLE, ObjectKind.VIEW));
    }

    static Outcome.Rows columns(Contents contents) {
        List<ColumnOf> rows = contents.objects(ObjectKind.TABLE, ObjectKind.VIEW).stream()
                .flatMap(table -> IntStream.range(0, table.columns().size())
                        .mapToObj(index -> new ColumnOf(table, table.columns().get(index), index + 1)))
                .toList();
        return contents.<ColumnOf>located(
                        "TABLE", ColumnOf::table, row -> row.table().name())
                .text("COLUMN_NAME", row -> row.column().name())
                .number("ORDINAL_POSITION", ColumnOf::position)
                .text("COLUMN_DEFAULT", row -> row.column().properties().get(PropertyNames.DEFAULT))
                .text("IS_NULLABLE", row -> Contents.yesNo(row.column().nullable()))
                .text(
                        "DATA_TYPE",
                        row -> row.is(TypeKind.VARCHAR)
                                ? "TEXT"
                                : row.type().kind().name())
                .number(
                        "CHARACTER_MAXIMUM_LENGTH",
                        row -> row.is(TypeKind.VARCHAR) || row.is(TypeKind.BINARY)
                                ? row.type().precision()
                                : null)
                .number(
                        "CHARACTER_OCTET_LENGTH",
                        row -> row.is(TypeKind.VARCHAR)
                                ? (long) MOST_BYTES_PER_CHARACTER * row.type().precision()
                                : null)
                .number(
                        "NUMERIC_PRECISION",
                        row -> row.is(TypeKind.NUMBER) ? row.type().precision() : null)
                .number("NUMERIC_PRECISION_RADIX", row -> row.is(TypeKind.NUMBER) ? 10 : null)
                .number(
                        "NUMERIC_SCALE",
                        row -> row.is(TypeKind.NUMBER) ? row.type().scale() : null)
                .number(
                        "DATETIME_PRECISION",
                        row -> row.is(TypeKind.TIME) || row.type().kind().isTimestamp()
                                ? row.type().scale()
                                : null)
                .fixed("COLLATION_NAME", null)
                .text(
                        "IS_IDENTITY",
                        row -> Contents.yesNo(Counter.isDefinedBy(row.column().properties())))
                .text("IDENTITY_GENERATION", row -> row.ofIdentity(_ -> "BY DEFAULT"))
                .text("IDENTITY_START", row -> row.ofIdentity(counter -> Long.toString(counter.start())))
                .text("IDENTITY_INCREMENT", row -> row.ofIdentity(counter -> Long.toString(counter.increment())))
                .text("IDENTITY_CYCLE", row -> row.ofIdentity(_ -> "NO"))
                .text("IDENTITY_ORDERED", row -> row.ofIdentity(_ -> "NO"))
                .fixed("DATA_TYPE_ALIAS", null)
                .text("COMMENT", row -> row.column().properties().get(PropertyNames.COMMENT))
                .outcome(StatementKind.SELECT, rows);
    }

    static Outcome.Rows constraints(Contents contents) {
        return keyReport(contents)
                .fixed("TABLE_CATALOG", contents.database().name())
                .text("TABLE_SCHEMA", row -> contents.parentName(row.table()))
                .text("TABLE_NAME", row -> row.table().name())
                .text("CONSTRAINT_TYPE", row -> row.key().kind().words())
                .fixed("IS_DEFERRABLE", "NO")
                .fixed("INITIALLY_DEFERRED", "NO")
                .fixed("ENFORCED", "NO")
                .outcome(StatementKind.SELECT, keys(contents).toList());
    }

    static Outcome.Rows references(Contents contents) {
        Catalog catalog = contents.catalog();
        Function<KeyOf, CatalogObject> parent = row -> row.key().parent(catalog, row.table());
        return keyReport(contents)
                .text(
                        "UNIQUE_CONSTRAINT_CATALOG",
                        row -> contents.parentName(catalog.get(parent.apply(row).parentId())))
                .text("UNIQUE_CONSTRAINT_SCHEMA", parent.andThen(contents::parentName))
                .text("UNIQUE_CONSTRAINT_NAME", row -> row.key().parentKeyName(parent.apply(row)))
                .fixed("MATCH_OPTION", "FULL")
                .fixed("UPDATE_RULE", "NO ACTION")
                .fixed("DELETE_RULE", "NO ACTION")
                .outcome(
                        StatementKind.SELECT,
                        keys(contents)
                                .filter(row -> row.key().kind() == Constraint.Kind.FOREIGN
                                        && parent.apply(row).isLive()
                                        && contents.rights().seesWithContainers(parent.apply(row)))
                                .toList());
    }

    private static Report<KeyOf> keyReport(Contents contents) {
        return contents.located("CONSTRAINT", KeyOf::table, row -> row.key().name());
    }

    private static Stream<KeyOf> keys(Contents contents) {
        return contents.objects(ObjectKind.TABLE).stream()
                .flatMap(table -> Keys.of(table).stream().map(key -> new KeyOf(table, key)));
    }
}
