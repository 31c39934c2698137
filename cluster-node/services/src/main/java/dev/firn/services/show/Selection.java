package dev.firn.services.show;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Expiry;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Retention;
import dev.firn.services.access.Roles;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.result.Report;
import dev.firn.services.session.Place;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.ObjectType;
import dev.firn.sql.command.Show;
import dev.firn.sql.syntax.QualifiedName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Applies the clauses of a SHOW statement: IN, HISTORY, LIKE, STARTS WITH and LIMIT. */
record Selection(StatementContext context, Show show) {
    Catalog catalog() {
        return context.snapshot().catalog();
    }

    /** The object after IN, or else the session's schema, its database or the account. */
    CatalogObject scope() {
        Names names = context.names();
        Place place = names.place();
        ObjectType type = show.scopeType() == null ? impliedType(place) : show.scopeType();
        if (type == ObjectType.ACCOUNT || type == ObjectType.SESSION) {
            return catalog().get(Catalog.ACCOUNT_ID);
        }
        QualifiedName name = show.scope();
        if (name == null) {
            String current =
                    type == ObjectType.DATABASE ? place.database() : type == ObjectType.SCHEMA ? place.schema() : null;
            if (current == null) {
                throw show.position().error(ErrorCode.OBJECT_NOT_FOUND, "Name the " + type + " after IN.");
            }
            name = new QualifiedName(List.of(current), show.position());
        }
        return type == ObjectType.TABLE || type == ObjectType.VIEW
                ? names.visibleRelation(name)
                : names.visible(Names.kind(type), name);
    }

    private ObjectType impliedType(Place place) {
        boolean ofSchemas = show.subject().equals("SCHEMAS");
        if (show.scope() != null) {
            boolean ofTable = show.subject().equals("COLUMNS") || show.subject().endsWith("KEYS");
            return ofSchemas ? ObjectType.DATABASE : ofTable ? ObjectType.TABLE : ObjectType.SCHEMA;
        } else if (place.database() == null || show.subject().equals("DATABASES")) {
            return ObjectType.ACCOUNT;
        }
        return ofSchemas || place.schema() == null ? ObjectType.DATABASE : ObjectType.SCHEMA;
    }

    /** The objects of those kinds in the scope, by database, schema and name. A system schema has none. */
    List<CatalogObject> within(ObjectKind... kinds) {
        List<CatalogObject> found = new ArrayList<>();
        if (!isInSystemSchema()) {
            collect(scope(), List.of(kinds), found);
        }
        return found;
    }

    List<CatalogObject> everywhere(ObjectKind kind) {
        List<CatalogObject> found = new ArrayList<>();
        collect(catalog().get(Catalog.ACCOUNT_ID), List.of(kind), found);
        return found;
    }

    private boolean isInSystemSchema() {
        Place place = context.session().place();
        ObjectType type = show.scopeType() == null ? impliedType(place) : show.scopeType();
        if (type != ObjectType.SCHEMA && type != ObjectType.DATABASE) {
            return false;
        }
        return show.scope() != null
                ? Names.isSystem(Names.qualify(place, Names.kind(type), show.scope()))
                : Names.SYSTEM_DATABASE.equals(place.database())
                        || (type == ObjectType.SCHEMA && Names.INFORMATION_SCHEMA.equals(place.schema()));
    }

    private void collect(CatalogObject object, List<ObjectKind> kinds, List<CatalogObject> found) {
        if (kinds.contains(object.kind())) {
            found.add(object);
            return;
        }
        List<ObjectKind> childKinds = switch (object.kind()) {
            case ACCOUNT -> List.of(ObjectKind.DATABASE);
            case DATABASE -> List.of(ObjectKind.SCHEMA);
            default -> kinds;
        };
        List<CatalogObject> children = new ArrayList<>();
        for (ObjectKind kind : childKinds) {
            children.addAll(catalog().list(object.id(), kind, context.session().id()));
            if (show.history() && kinds.contains(kind)) {
                children.addAll(catalog().listDropped(object.id(), kind, context.startTime()));
            }
        }
        children.removeIf(Predicate.not(context.rights()::sees));
        children.sort(Comparator.comparing(CatalogObject::name));
        children.forEach(child -> collect(child, kinds, found));
    }

    /** The rows whose names the statement asks for. */
    <T> Outcome.Rows outcome(Report<T> report, List<T> rows, Function<T, String> nameOf) {
        Predicate<String> like = like();
        return report.outcome(
                StatementKind.SHOW,
                rows.stream()
                        .filter(row -> {
                            String name = nameOf.apply(row);
                            return like.test(name)
                                    && (show.startsWith() == null || name.startsWith(show.startsWith()))
                                    && (show.after() == null || name.compareTo(show.after()) > 0);
                        })
                        .limit(show.limit())
                        .toList());
    }

    private Predicate<String> like() {
        if (show.like() == null) {
            return _ -> true;
        }
        Expr matches = new FunctionRegistry(context.settings())
                .call(
                        "ILIKE",
                        List.of(new Expr.Column(0, DataType.VARCHAR), Calls.text(show.like()), Calls.text("\\")));
        return name -> Interpreter.isTrue(Interpreter.evaluate(matches, _ -> Bytes.of(name)));
    }

    String parentName(CatalogObject object) {
        return catalog().get(object.parentId()).name();
    }

    String databaseName(CatalogObject schemaObject) {
        return parentName(catalog().get(schemaObject.parentId()));
    }

    String owner(CatalogObject object) {
        return object.id() == 0 ? "" : Roles.owner(catalog(), object).name();
    }

    String retention(CatalogObject object) {
        return Integer.toString(Retention.days(catalog(), object));
    }

    static String comment(CatalogObject object) {
        return object.properties().getOrDefault(PropertyNames.COMMENT, "");
    }

    static @Nullable Instant expiry(CatalogObject object) {
        return Expiry.of(object).orElse(null);
    }

    /** Adds the column that only SHOW ... HISTORY has. */
    <T> Report<T> withDropTime(Report<T> report, Function<T, CatalogObject> object) {
        return !show.history()
                ? report
                : report.time("dropped_on", row -> {
                    CatalogObject.Drop drop = object.apply(row).drop();
                    return drop == null ? null : drop.time();
                });
    }
}
