package dev.firn.services.system;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.history.TableVersion;
import dev.firn.reclusterer.Reclustering;
import dev.firn.services.access.Rights;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.result.Report;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.parser.Parser;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** AUTOMATIC_CLUSTERING_HISTORY: a row for each commit of the reclusterer. */
final class ClusteringHistory {
    static final String NAME = "AUTOMATIC_CLUSTERING_HISTORY";

    private static final String FROM = "DATE_RANGE_START";
    private static final String TO = "DATE_RANGE_END";
    private static final String TABLE = "TABLE_NAME";
    private static final Duration DEFAULT_REACH = Duration.ofHours(12);

    private ClusteringHistory() {}

    static Outcome.Rows wholeAccount(StatementContext context) {
        Catalog catalog = context.node().metadata().catalog();
        Function<TableVersion, CatalogObject> table = version -> catalog.get(version.tableId());
        Function<TableVersion, CatalogObject> schema = table.andThen(object -> catalog.get(object.parentId()));
        Function<TableVersion, CatalogObject> database = schema.andThen(object -> catalog.get(object.parentId()));
        return report().number("TABLE_ID", TableVersion::tableId)
                .text(TABLE, table.andThen(CatalogObject::name))
                .number("SCHEMA_ID", version -> schema.apply(version).id())
                .text("SCHEMA_NAME", schema.andThen(CatalogObject::name))
                .number("DATABASE_ID", version -> database.apply(version).id())
                .text("DATABASE_NAME", database.andThen(CatalogObject::name))
                .outcome(StatementKind.SELECT, commits(context, catalog).toList());
    }

    static Outcome.Rows function(StatementContext context, Arguments arguments) {
        arguments.expect(FROM, TO, TABLE);
        Catalog catalog = context.node().metadata().catalog();
        Rights rights = context.latestRights();
        Instant to = arguments.time(TO).orElse(context.startTime());
        Instant from = arguments.time(FROM).orElse(to.minus(DEFAULT_REACH));
        Optional<Long> only = arguments
                .text(TABLE)
                .map(name -> context.names()
                        .visible(ObjectKind.TABLE, Parser.name(name, context.parseOptions()))
                        .id());
        return report().text(TABLE, version -> catalog.qualifiedName(catalog.get(version.tableId())))
                .outcome(
                        StatementKind.SELECT,
                        commits(context, catalog)
                                .filter(version -> !version.time().isBefore(from)
                                        && !version.time().isAfter(to))
                                .filter(version -> rights.seesAllUsers()
                                        || rights.seesWithContainers(catalog.get(version.tableId())))
                                .filter(version -> only.orElse(version.tableId()) == version.tableId())
                                .toList());
    }

    private static Stream<TableVersion> commits(StatementContext context, Catalog catalog) {
        return context.node().metadata().rewrites(Reclustering.OPERATION).stream()
                .filter(version -> catalog.byId(version.tableId()).isPresent());
    }

    /** Only the commit's time is kept, and no warehouse pays for the work. */
    private static Report<TableVersion> report() {
        return new Report<TableVersion>()
                .time("START_TIME", TableVersion::time)
                .time("END_TIME", TableVersion::time)
                .number("CREDITS_USED", _ -> 0)
                .number("NUM_BYTES_RECLUSTERED", TableVersion::bytesWritten)
                .number(
                        "NUM_ROWS_RECLUSTERED",
                        version -> Objects.requireNonNull(version.rewrite()).rows());
    }
}
