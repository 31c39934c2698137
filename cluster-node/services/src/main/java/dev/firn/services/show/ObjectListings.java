package dev.firn.services.show;

import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.table.TableSummary;
import dev.firn.reclusterer.key.ClusteringKey;
import dev.firn.services.api.Outcome;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.result.Report;
import dev.firn.services.sequence.Counter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** SHOW for what schemas hold. */
final class ObjectListings {
    private ObjectListings() {}

    static Report<CatalogObject> named() {
        return new Report<CatalogObject>()
                .time("created_on", object -> object.creation().time())
                .text("name", CatalogObject::name);
    }

    static Outcome tables(Selection selection) {
        Report<CatalogObject> report = sized(
                selection,
                table -> table.persistence() == Persistence.PERMANENT
                        ? "TABLE"
                        : table.persistence().name());
        selection
                .withDropTime(report, table -> table)
                .text("automatic_clustering", table -> ClusteringKey.isAutomatic(table) ? "ON" : "OFF")
                .fixed("change_tracking", "OFF")
                .fixed("is_external", "N")
                .time("expires_on", Selection::expiry);
        return listing(selection, report, ObjectKind.TABLE);
    }

    static Outcome objects(Selection selection) {
        Report<CatalogObject> report = sized(selection, object -> object.kind().name())
                .fixed("is_dynamic", "N")
                .fixed("is_iceberg", "N");
        return listing(selection, report, ObjectKind.TABLE, ObjectKind.VIEW);
    }

    private static Report<CatalogObject> sized(Selection selection, Function<CatalogObject, String> kind) {
        Map<Long, TableSummary> sizes = new HashMap<>();
        Function<CatalogObject, Optional<TableSummary>> size = object -> Optional.of(object)
                .filter(table -> table.kind() == ObjectKind.TABLE)
                .map(table -> sizes.computeIfAbsent(
                        table.id(),
                        _ -> selection.context().snapshot().read(table).summary()));
        return named().text("database_name", selection::databaseName)
                .text("schema_name", selection::parentName)
                .text("kind", kind)
                .text("comment", Selection::comment)
                .text(
                        "cluster_by",
                        object -> ClusteringKey.of(object)
                                .map(key -> key.display(object.columns()))
                                .orElse(""))
                .number(
                        "rows",
                        object -> size.apply(object).map(TableSummary::rows).orElse(0L))
                .number(
                        "bytes",
                        object -> size.apply(object).map(TableSummary::bytes).orElse(0L))
                .text("owner", selection::owner)
                .text("retention_time", selection::retention);
    }

    static Outcome views(Selection selection) {
        Report<CatalogObject> report = named().fixed("reserved", "")
                .text("database_name", selection::databaseName)
                .text("schema_name", selection::parentName)
                .text("owner", selection::owner)
                .text("comment", Selection::comment)
                .text("text", view -> view.properties().get(PropertyNames.TEXT))
                .fixed("is_secure", "false")
                .fixed("is_materialized", "false");
        return listing(selection, report, ObjectKind.VIEW);
    }

    static Outcome sequences(Selection selection) {
        Report<CatalogObject> report = new Report<CatalogObject>()
                .text("name", CatalogObject::name)
                .text("database_name", selection::databaseName)
                .text("schema_name", selection::parentName)
                .number(
                        "interval",
                        sequence -> Counter.of(sequence.id(), 0, sequence.properties())
                                .increment())
                .time("created_on", sequence -> sequence.creation().time())
                .text("owner", selection::owner)
                .text("comment", Selection::comment);
        return listing(selection, report, ObjectKind.SEQUENCE);
    }

    private static Outcome listing(Selection selection, Report<CatalogObject> full, ObjectKind... kinds) {
        Report<CatalogObject> report = !selection.show().terse()
                ? full
                : named().text("kind", object -> object.kind().name())
                        .text("database_name", selection::databaseName)
                        .text("schema_name", selection::parentName);
        return selection.outcome(report, selection.within(kinds), CatalogObject::name);
    }
}
