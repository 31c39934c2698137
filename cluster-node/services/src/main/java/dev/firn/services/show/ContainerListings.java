package dev.firn.services.show;

import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.services.api.Outcome;
import dev.firn.services.result.Report;
import dev.firn.services.session.Place;
import dev.firn.services.statement.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** SHOW DATABASES and SHOW SCHEMAS. */
final class ContainerListings {
    private ContainerListings() {}

    static Outcome databases(Selection selection) {
        Place place = selection.context().session().place();
        Report<CatalogObject> report = ObjectListings.named();
        if (selection.show().terse()) {
            report.fixed("kind", "STANDARD").fixed("database_name", null).fixed("schema_name", null);
        } else {
            report.fixed("is_default", "N")
                    .text(
                            "is_current",
                            database ->
                                    yesNo(database.isLive() && database.name().equals(place.database())))
                    .fixed("origin", "")
                    .text("owner", selection::owner)
                    .text("comment", Selection::comment)
                    .text("options", ContainerListings::options)
                    .text("retention_time", selection::retention);
            selection
                    .withDropTime(report, database -> database)
                    .fixed("kind", "STANDARD")
                    .time("expires_on", Selection::expiry);
        }
        return selection.outcome(report, selection.within(ObjectKind.DATABASE), CatalogObject::name);
    }

    static Outcome schemas(Selection selection) {
        Place place = selection.context().session().place();
        Report<CatalogObject> report = ObjectListings.named();
        if (selection.show().terse()) {
            report.fixed("kind", null)
                    .text("database_name", selection::parentName)
                    .fixed("schema_name", null);
        } else {
            report.fixed("is_default", "N")
                    .text(
                            "is_current",
                            schema -> yesNo(schema.isLive()
                                    && place.equals(new Place(selection.parentName(schema), schema.name()))))
                    .text("database_name", selection::parentName)
                    .text("owner", selection::owner)
                    .text("comment", Selection::comment)
                    .text("options", ContainerListings::options)
                    .text("retention_time", selection::retention);
            selection.withDropTime(report, schema -> schema).time("expires_on", Selection::expiry);
        }
        List<CatalogObject> schemas = new ArrayList<>(selection.within(ObjectKind.SCHEMA));
        selection.within(ObjectKind.DATABASE).stream()
                .filter(CatalogObject::isLive)
                .forEach(database -> schemas.add(Names.informationSchema(database)));
        schemas.sort(Comparator.comparing(selection::parentName).thenComparing(CatalogObject::name));
        return selection.outcome(report, schemas, CatalogObject::name);
    }

    private static String options(CatalogObject container) {
        return container.persistence() == Persistence.PERMANENT ? "" : "TRANSIENT";
    }

    static String yesNo(boolean value) {
        return value ? "Y" : "N";
    }
}
