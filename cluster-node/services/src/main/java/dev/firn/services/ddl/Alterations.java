package dev.firn.services.ddl;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.metadata.version.TimePoint;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.compute.WarehouseSettings;
import dev.firn.services.dml.Writing;
import dev.firn.services.files.StageResolver;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.result.Status;
import dev.firn.services.session.Place;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Alter;
import dev.firn.sql.command.Settings;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** ALTER on the account and on named objects. */
public final class Alterations {
    private Alterations() {}

    public static Outcome alterAccount(StatementContext context, Settings settings) {
        context.commitTransaction();
        return context.change((change, _) -> {
            ObjectSettings.apply(change.draft(), change.catalog().get(Catalog.ACCOUNT_ID), settings);
            return Status.done(StatementKind.DDL);
        });
    }

    public static Outcome alter(StatementContext context, Alter alter) {
        ObjectKind kind = Names.kind(alter.type());
        QualifiedName name = Names.withSignature(alter.type(), alter.name(), alter.argumentTypes());
        if (!alter.ifExists() || context.names().find(kind, name).isPresent()) {
            switch (alter.action()) {
                case Alter.Rename rename ->
                    rename(
                            context,
                            kind,
                            name,
                            Names.withSignature(alter.type(), rename.newName(), alter.argumentTypes()));
                case Alter.Swap swap ->
                    commit(
                            context,
                            (draft, names) -> draft.swap(
                                    names.get(kind, name).id(),
                                    names.get(kind, swap.other()).id()));

                case Alter.Compact _ -> {
                    return StorageCommands.compact(context, context.names().get(kind, name));
                }
                case Alter.ClusteringAction action -> {
                    return ClusteringKeys.alter(context, alter, action);
                }
                case Alter.Configure configure -> configure(context, kind, name, configure.settings());
                case Alter.WarehouseAction action ->
                    WarehouseCommands.control(context, context.names().get(kind, name, Privilege.OPERATE), action);
                case Alter.Restore restore -> restore(context, name, restore);
                case Alter.ColumnAction action -> alterColumns(context, name, action);
            }
        }
        return Status.done(StatementKind.DDL);
    }

    private static void commit(StatementContext context, BiConsumer<CatalogDraft, Names> work) {
        context.change((change, names) -> {
            work.accept(change.draft(), names);
            return true;
        });
    }

    private static void configure(StatementContext context, ObjectKind kind, QualifiedName name, Settings settings) {
        commit(context, (draft, names) -> {
            // Retention and expiry can destroy data, so MODIFY is enough only for a warehouse.
            CatalogObject object =
                    names.get(kind, name, kind == ObjectKind.WAREHOUSE ? Privilege.MODIFY : Privilege.OWNERSHIP);
            ObjectSettings.apply(draft, object, settings);
            new StageResolver(context, names)
                    .check(kind, draft.catalog().get(object.id()).properties());
            if (kind == ObjectKind.WAREHOUSE) {
                WarehouseCommands.checkReservations(
                        context, draft.catalog(), object.id(), new WarehouseSettings(object).reservedNodes());
            }
        });
    }

    private static void rename(StatementContext context, ObjectKind kind, QualifiedName name, QualifiedName newName) {
        commit(
                context,
                (draft, names) -> draft.rename(
                        names.get(kind, name).id(),
                        names.parentOfNew(kind, newName).id(),
                        newName.last()));
        Place place = context.session().place();
        List<String> before = Names.qualify(place, kind, name);
        List<String> after = Names.qualify(place, kind, newName);
        if (kind == ObjectKind.WAREHOUSE && name.last().equals(context.session().warehouse())) {
            context.session().useWarehouse(newName.last());
        } else if (kind.hasRetention() && place.isWithin(before)) {
            context.session()
                    .moveTo(new Place(after.getFirst(), kind == ObjectKind.SCHEMA ? after.getLast() : place.schema()));
        }
    }

    private static void restore(StatementContext context, QualifiedName name, Alter.Restore restore) {
        TimePoint point = new StatementResolver(context).timePoint(restore.point());
        try (Transaction transaction = context.node().metadata().begin()) {
            long table = Writing.lock(context, transaction, name, Set.of(Privilege.OWNERSHIP))
                    .id();
            transaction.commit(context.origin(), change -> {
                change.restore(table, point);
                return true;
            });
        }
    }

    private static void alterColumns(StatementContext context, QualifiedName name, Alter.ColumnAction action) {
        boolean onlyComments = action instanceof Alter.AlterColumns alter
                && alter.changes().stream().allMatch(Alter.SetComment.class::isInstance);
        while (true) {
            Names names = context.names();
            CatalogObject table = onlyComments ? names.relation(name) : names.get(ObjectKind.TABLE, name);
            if (new ColumnAlterations(context, name, table).run(action)) {
                return;
            }
            context.dropSnapshot();
        }
    }
}
