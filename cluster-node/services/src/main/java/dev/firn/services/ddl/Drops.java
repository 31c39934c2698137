package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.commit.Change;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.definition.Keys;
import dev.firn.services.result.Status;
import dev.firn.services.session.Place;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Drop;
import dev.firn.sql.command.Undrop;
import dev.firn.sql.syntax.QualifiedName;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** DROP and UNDROP. */
public final class Drops {
    private Drops() {}

    public static Outcome drop(StatementContext context, Drop drop) {
        ObjectKind kind = Names.kind(drop.type());
        QualifiedName name = Names.withSignature(drop.type(), drop.name(), drop.argumentTypes());
        boolean dropped = context.names().get(kind, name, drop.ifExists()).isPresent()
                && context.change((change, names) -> {
                    Optional<CatalogObject> object = names.get(kind, name, drop.ifExists());
                    if (drop.restrict()) {
                        object.ifPresent(found -> requireUnreferenced(change.catalog(), found));
                    }
                    object.ifPresent(found -> change.draft().drop(found.id()));
                    return object.isPresent();
                });
        if (!dropped) {
            return Status.of(
                    StatementKind.DDL,
                    "Drop statement executed successfully (" + drop.name().last() + " already dropped).");
        }
        Place place = context.session().place();
        if (kind == ObjectKind.WAREHOUSE && name.last().equals(context.session().warehouse())) {
            context.session().useWarehouse(null);
        } else if (kind.hasRetention() && place.isWithin(Names.qualify(place, kind, name))) {
            context.session().moveTo(kind == ObjectKind.DATABASE ? Place.NOWHERE : new Place(place.database(), null));
        }
        return Status.of(StatementKind.DDL, drop.name().last() + " successfully dropped.");
    }

    private static void requireUnreferenced(Catalog catalog, CatalogObject object) {
        Set<Long> going =
                catalog.subtree(object.id()).stream().map(CatalogObject::id).collect(Collectors.toSet());
        for (CatalogObject other : catalog.subtree(Catalog.ACCOUNT_ID)) {
            if (other.isLive()
                    && !going.contains(other.id())
                    && Keys.of(other).stream().anyMatch(key -> going.contains(key.parentTable()))) {
                throw ErrorCode.BAD_ARGUMENT.error(
                        "SQL compilation error:\nCannot drop '%s' with RESTRICT: a foreign key of '%s' refers to it."
                                .formatted(object.name(), catalog.qualifiedName(other)));
            }
        }
    }

    public static Outcome undrop(StatementContext context, Undrop undrop) {
        ObjectKind kind = Names.kind(undrop.type());
        CatalogObject restored = context.change((change, names) -> {
            // A refusal undoes the commit.
            CatalogObject object = undrop(change, names, kind, undrop);
            names.rights().require(Privilege.toCreate(kind), change.catalog().get(object.parentId()));
            return names.rights().require(Privilege.OWNERSHIP, object);
        });
        return Status.of(StatementKind.DDL, kind.title() + " " + restored.name() + " successfully restored.");
    }

    private static CatalogObject undrop(Change change, Names names, ObjectKind kind, Undrop undrop) {
        QualifiedName name = undrop.name();
        if (name != null) {
            return change.draft().undrop(names.parent(kind, name).id(), kind, name.last());
        }
        return change.catalog()
                .byId(undrop.id())
                .filter(object -> object.kind() == kind && names.rights().seesWithContainers(object))
                .map(object -> change.draft().undrop(object.id()))
                .orElseThrow(() -> kind.notFound(Long.toString(undrop.id())));
    }
}
