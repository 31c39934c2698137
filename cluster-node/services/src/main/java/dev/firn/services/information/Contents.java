package dev.firn.services.information;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.services.access.Rights;
import dev.firn.services.access.Roles;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.definition.FunctionDefinition;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.result.Report;
import dev.firn.services.statement.StatementContext;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the session's roles can see of one database. */
record Contents(StatementContext context, Rights rights, CatalogObject database) {
    Catalog catalog() {
        return rights.catalog();
    }

    List<CatalogObject> children(CatalogObject parent, ObjectKind kind) {
        return catalog().list(parent.id(), kind, context.session().id()).stream()
                .filter(rights::sees)
                .toList();
    }

    List<CatalogObject> schemas() {
        return children(database, ObjectKind.SCHEMA);
    }

    List<CatalogObject> objects(ObjectKind... kinds) {
        return schemas().stream()
                .flatMap(schema -> Stream.of(kinds).flatMap(kind -> children(schema, kind).stream()))
                .toList();
    }

    String parentName(CatalogObject object) {
        return catalog().get(object.parentId()).name();
    }

    String owner(CatalogObject object) {
        return Roles.owner(catalog(), object).name();
    }

    /** A report that begins with PREFIX_CATALOG, PREFIX_SCHEMA and PREFIX_NAME. */
    <T> Report<T> located(String prefix, Function<T, CatalogObject> object, Function<T, String> name) {
        return new Report<T>()
                .fixed(prefix + "_CATALOG", database.name())
                .text(prefix + "_SCHEMA", row -> parentName(object.apply(row)))
                .text(prefix + "_NAME", name);
    }

    /** The same for whole objects, with PREFIX_OWNER. */
    Report<CatalogObject> owned(String prefix) {
        return this.<CatalogObject>located(prefix, object -> object, Contents::plainName)
                .text(prefix + "_OWNER", this::owner);
    }

    static String plainName(CatalogObject object) {
        return object.kind() == ObjectKind.FUNCTION ? FunctionDefinition.callName(object) : object.name();
    }

    /** Ends the report with the columns that all objects have. */
    static Outcome.Rows described(Report<CatalogObject> report, List<CatalogObject> objects) {
        return report.time("CREATED", object -> object.creation().time())
                .text("COMMENT", object -> object.properties().get(PropertyNames.COMMENT))
                .outcome(StatementKind.SELECT, objects);
    }

    static String yesNo(boolean value) {
        return value ? "YES" : "NO";
    }
}
