package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.reclusterer.Reclustering;
import dev.firn.reclusterer.key.ClusteringKey;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.result.Status;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Alter;
import dev.firn.sql.command.ObjectType;
import java.util.List;

/** CLUSTER BY, and the other statements about a table's clustering. */
final class ClusteringKeys {
    private ClusteringKeys() {}

    static Outcome alter(StatementContext context, Alter alter, Alter.ClusteringAction action) {
        if (alter.type() != ObjectType.TABLE) {
            throw alter.name().position().error(ErrorCode.SYNTAX, "Only a table has a clustering key.");
        } else if (action instanceof Alter.Recluster) {
            return reclusterNow(context, context.names().get(ObjectKind.TABLE, alter.name()));
        }
        Outcome done = context.change((change, names) -> {
            CatalogObject table = names.get(ObjectKind.TABLE, alter.name());
            boolean resumed = true;
            if (action instanceof Alter.ClusterBy(List<String> texts)) {
                change.draft()
                        .setProperty(
                                table.id(),
                                ClusteringKey.PROPERTY,
                                texts.isEmpty()
                                        ? null
                                        : ClusteringKey.define(texts, table.columns())
                                                .stored());
            } else {
                requireKey(table);
                resumed = action.equals(new Alter.SetReclustering(true));
            }
            change.draft()
                    .setProperty(
                            table.id(),
                            ClusteringKey.RESUMED_PROPERTY,
                            resumed ? Long.toString(table.id()) : ClusteringKey.SUSPENDED);
            return Status.done(StatementKind.DDL);
        });
        context.node().maintenance().wake();
        return done;
    }

    private static Outcome reclusterNow(StatementContext context, CatalogObject table) {
        requireKey(table);
        return StorageCommands.rewriteNow(
                context, table, new Reclustering(context.node().metadata()), "reclustered");
    }

    private static void requireKey(CatalogObject table) {
        if (ClusteringKey.of(table).isEmpty()) {
            throw ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\nTable '" + table.name()
                    + "' is not clustered. Give it a key with ALTER TABLE ... CLUSTER BY.");
        }
    }

    static void requireKeyColumns(CatalogObject table, List<TableColumn> remaining) {
        ClusteringKey.of(table).ifPresent(key -> {
            for (TableColumn column : table.columns()) {
                if (key.columnIds().containsValue(column.id())
                        && remaining.stream().noneMatch(kept -> kept.id() == column.id())) {
                    throw ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\nCannot drop column '" + column.name()
                            + "' which belongs to a clustering key.");
                }
            }
        });
    }
}
