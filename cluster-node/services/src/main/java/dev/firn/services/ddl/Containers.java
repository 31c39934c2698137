package dev.firn.services.ddl;

import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.services.access.NewObjects;
import dev.firn.services.api.Outcome;
import dev.firn.services.session.Place;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Create;

/** CREATE DATABASE and CREATE SCHEMA. */
public final class Containers {
    private Containers() {}

    public static Outcome create(StatementContext context, Create.Container create) {
        Creating creating = new Creating(context, create.header());
        return creating.outcome(creating.commit((change, spec) -> {
            CatalogObject container = change.draft().create(spec);
            if (container.kind() == ObjectKind.DATABASE) {
                CatalogObject schema =
                        change.draft().create(ObjectSpec.of(ObjectKind.SCHEMA, container.id(), Place.DEFAULT_SCHEMA));
                NewObjects.adopt(
                        change.draft(), schema, context.names(change.catalog()).rights(), null);
            }
            return container;
        }));
    }
}
