package dev.firn.services.system;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.accounting.DropForecast;
import dev.firn.metadata.accounting.TableStorage;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.history.TableVersion;
import dev.firn.services.access.Privilege;
import dev.firn.services.access.Rights;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.result.Report;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What tables cost, and how they came to be what they are. */
final class StorageViews {
    private StorageViews() {}

    /** TABLE_STORAGE_METRICS, of one database or of all. */
    static Outcome.Rows metrics(StatementContext context, @Nullable String databaseName) {
        List<TableStorage> tables = context.node().metadata().storage();
        Catalog catalog = context.node().metadata().catalog();
        Function<TableStorage, CatalogObject> schema =
                row -> catalog.get(row.table().parentId());
        Function<TableStorage, CatalogObject> database =
                row -> catalog.get(schema.apply(row).parentId());
        if (databaseName != null) {
            long id = context.names()
                    .visible(ObjectKind.DATABASE, new QualifiedName(List.of(databaseName), Position.START))
                    .id();
            Rights rights = context.latestRights();
            tables = tables.stream()
                    .filter(row -> database.apply(row).id() == id
                            && (rights.seesAllUsers() || rights.seesWithContainers(row.table())))
                    .toList();
        }
        return new Report<TableStorage>()
                .number("ID", row -> row.table().id())
                .text("TABLE_NAME", row -> row.table().name())
                .number("TABLE_SCHEMA_ID", row -> schema.apply(row).id())
                .text("TABLE_SCHEMA", row -> schema.apply(row).name())
                .number("TABLE_CATALOG_ID", row -> database.apply(row).id())
                .text("TABLE_CATALOG", row -> database.apply(row).name())
                .number("CLONE_GROUP_ID", row -> row.table().creation().cloneGroupId())
                .text("IS_TRANSIENT", row -> row.table().persistence() == Persistence.PERMANENT ? "NO" : "YES")
                .number("ACTIVE_BYTES", TableStorage::active)
                .number("TIME_TRAVEL_BYTES", TableStorage::timeTravel)
                .number("FAILSAFE_BYTES", TableStorage::failsafe)
                .number("RETAINED_FOR_CLONE_BYTES", TableStorage::retainedForClone)
                .flag("DELETED", row -> !row.table().isLive())
                .time("TABLE_CREATED", row -> row.table().creation().time())
                .time("TABLE_DROPPED", row -> dropped(row.table()))
                .time("TABLE_ENTERED_FAILSAFE", row -> enteredFailsafe(row.table(), context.startTime()))
                .time("SCHEMA_CREATED", row -> schema.apply(row).creation().time())
                .time("SCHEMA_DROPPED", row -> dropped(schema.apply(row)))
                .time("CATALOG_CREATED", row -> database.apply(row).creation().time())
                .time("CATALOG_DROPPED", row -> dropped(database.apply(row)))
                .text("COMMENT", row -> row.table().properties().get(PropertyNames.COMMENT))
                .outcome(StatementKind.SELECT, tables);
    }

    private static @Nullable Instant dropped(CatalogObject object) {
        return object.drop() == null ? null : object.drop().time();
    }

    private static @Nullable Instant enteredFailsafe(CatalogObject table, Instant now) {
        CatalogObject.Drop drop = table.drop();
        return drop == null || table.isReachableAt(now) || table.persistence() != Persistence.PERMANENT
                ? null
                : drop.restorableUntil();
    }

    /** TABLE_VERSIONS: of the table, and of those of its name that can be undropped. */
    static Outcome.Rows versions(StatementContext context, Arguments arguments) {
        QualifiedName name = Parser.name(arguments.requiredText("TABLE_NAME"), context.parseOptions());
        Names names = context.names();
        Catalog catalog = names.catalog();
        List<CatalogObject> tables =
                catalog
                        .listDropped(names.parent(ObjectKind.TABLE, name).id(), ObjectKind.TABLE, context.startTime())
                        .stream()
                        .filter(table -> table.name().equals(name.last())
                                && names.rights().has(Privilege.SELECT, table))
                        .collect(Collectors.toCollection(ArrayList::new));
        if (tables.isEmpty() || names.find(ObjectKind.TABLE, name).isPresent()) {
            tables.addFirst(names.get(ObjectKind.TABLE, name, Privilege.SELECT));
        }
        BiPredicate<String, Instant> visible = context.visibleUsers();
        List<TableVersion> versions = tables.stream()
                .flatMap(table -> context.node().metadata().versions(table.id()).stream())
                .toList();
        return new Report<TableVersion>()
                .number("VERSION", TableVersion::commit)
                .time("COMMITTED_ON", TableVersion::time)
                .text("QUERY_ID", version -> version.origin().statementId())
                .text("USER_NAME", version -> version.origin().user())
                .text(
                        "QUERY_TEXT",
                        version -> visible.test(version.origin().user(), version.time())
                                        || names.rights().owns(catalog.get(version.tableId()))
                                ? version.origin().text()
                                : null)
                .number("ROWS_INSERTED", version -> version.rows().inserted())
                .number("ROWS_UPDATED", version -> version.rows().updated())
                .number("ROWS_DELETED", version -> version.rows().deleted())
                .number("BYTES_WRITTEN", TableVersion::bytesWritten)
                .text(
                        "REWRITE",
                        version -> version.rewrite() == null
                                ? null
                                : version.rewrite().operation())
                .number("TABLE_ID", TableVersion::tableId)
                .time("TABLE_DROPPED_ON", version -> dropped(catalog.get(version.tableId())))
                .outcome(StatementKind.SELECT, versions);
    }

    /** SYSTEM$STORAGE_FREED_BY_DROP, as JSON. */
    static String freedByDrop(StatementContext context, Arguments arguments) {
        CatalogObject object = named(context, Parser.name(arguments.requiredText("NAME"), context.parseOptions()));
        DropForecast forecast = context.node().metadata().forecastDrop(object.id());
        Catalog catalog = context.node().metadata().catalog();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("name", catalog.qualifiedName(object))
                .put("kind", object.kind().name())
                .put("bytes_freed", forecast.freedBytes())
                .put(
                        "freed_by",
                        forecast.freedBy() == null
                                ? null
                                : forecast.freedBy()
                                        .truncatedTo(ChronoUnit.SECONDS)
                                        .toString())
                .put(
                        "bytes_held_by_clones",
                        forecast.held().stream()
                                .mapToLong(DropForecast.Held::bytes)
                                .sum());
        ArrayNode holders = json.putArray("held_by");
        forecast.held()
                .forEach(held -> holders.addObject()
                        .put(
                                "table",
                                context.latestRights().seesWithContainers(held.table())
                                        ? catalog.qualifiedName(held.table())
                                        : null)
                        .put("bytes", held.bytes()));
        return json.toPrettyString();
    }

    /** A table of that name, or else a schema, or else a database. */
    private static CatalogObject named(StatementContext context, QualifiedName name) {
        FirnException first = null;
        for (ObjectKind kind : List.of(ObjectKind.TABLE, ObjectKind.SCHEMA, ObjectKind.DATABASE)) {
            try {
                return context.names().get(kind, name);
            } catch (FirnException e) {
                first = first == null ? e : first;
            }
        }
        throw Objects.requireNonNull(first);
    }
}
