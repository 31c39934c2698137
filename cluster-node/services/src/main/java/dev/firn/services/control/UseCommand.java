package dev.firn.services.control;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.services.access.Rights;
import dev.firn.services.access.Roles;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.result.Status;
import dev.firn.services.session.Place;
import dev.firn.services.session.Session;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.ObjectType;
import dev.firn.sql.command.SessionCommand;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Objects;

/** USE, and the same choices made at login. */
public final class UseCommand {
    private UseCommand() {}

    public static Outcome run(StatementContext context, SessionCommand.Use use) {
        use(context.session(), context.node().metadata().catalog(), use.type(), use.name());
        return Status.done(StatementKind.USE);
    }

    public static void use(Session session, Catalog catalog, ObjectType type, QualifiedName name) {
        if (type == ObjectType.ROLE) {
            CatalogObject role = Roles.find(
                            catalog,
                            Names.qualify(session.place(), ObjectKind.ROLE, name)
                                    .getFirst())
                    .filter(found -> session.identity().availableRoles(catalog).contains(found.id()))
                    .orElseThrow(() -> missing(name, " A role must be granted to the user."));
            session.actAs(session.identity().withRole(role));
            return;
        }
        Rights rights = session.identity().rights(catalog);
        if (type == ObjectType.WAREHOUSE) {
            session.useWarehouse(new Names(rights, session.id(), session.place())
                    .find(ObjectKind.WAREHOUSE, name)
                    .orElseThrow(() -> missing(name, ""))
                    .name());
            return;
        }
        List<String> path = Names.qualify(session.place(), Names.kind(type), name);
        Place place = new Place(path.getFirst(), path.size() > 1 ? path.getLast() : Place.DEFAULT_SCHEMA);
        if (exists(rights, place)) {
            session.moveTo(place);
        } else if (type == ObjectType.DATABASE && exists(rights, Place.of(path))) {
            session.moveTo(Place.of(path));
        } else {
            throw missing(name, "");
        }
    }

    private static boolean exists(Rights rights, Place place) {
        Catalog catalog = rights.catalog();
        String schema = place.schema();
        boolean builtIn = schema == null || schema.equals(Names.INFORMATION_SCHEMA);
        if (Names.SYSTEM_DATABASE.equals(place.database())) {
            return builtIn || Names.ACCOUNT_USAGE.equals(schema);
        }
        return catalog.find(
                        Catalog.ACCOUNT_ID,
                        ObjectKind.DATABASE,
                        Objects.requireNonNull(place.database()),
                        Catalog.NO_SESSION)
                .filter(rights::sees)
                .filter(database -> builtIn
                        || catalog.find(
                                        database.id(),
                                        ObjectKind.SCHEMA,
                                        Objects.requireNonNull(schema),
                                        Catalog.NO_SESSION)
                                .filter(rights::sees)
                                .isPresent())
                .isPresent();
    }

    private static FirnException missing(QualifiedName name, String advice) {
        return ErrorCode.CANNOT_USE_OBJECT.error("SQL compilation error:\nObject '" + name
                + "' does not exist, or operation cannot be performed." + advice);
    }
}
