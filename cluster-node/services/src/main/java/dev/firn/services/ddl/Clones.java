package dev.firn.services.ddl;

import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.version.TimePoint;
import dev.firn.services.access.NewObjects;
import dev.firn.services.access.Privilege;
import dev.firn.services.access.Rights;
import dev.firn.services.api.Outcome;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Create;

/** CREATE ... CLONE. */
public final class Clones {
    private Clones() {}

    public static Outcome create(StatementContext context, Create.Clone clone) {
        Creating creating = new Creating(context, clone.header());
        return creating.settledEarly().orElseGet(() -> {
            ObjectKind kind = Names.kind(clone.header().type());
            CatalogObject source = context.names()
                    .get(kind, clone.source(), kind == ObjectKind.TABLE ? Privilege.SELECT : Privilege.USAGE);
            if (kind == ObjectKind.TABLE) {
                creating.modelOn(source);
            }
            creating.declareKey(source.columns());
            TimePoint point = clone.point() == null ? null : new StatementResolver(context).timePoint(clone.point());
            return creating.outcome(creating.commit((change, spec) -> {
                Rights rights = context.names(change.catalog()).rights();
                CatalogObject made =
                        change.cloneObject(source.id(), spec, point, clone.skipsExpiredTables(), rights::sees);
                NewObjects.adoptContents(change.draft(), made, rights);
                return made;
            }));
        });
    }
}
