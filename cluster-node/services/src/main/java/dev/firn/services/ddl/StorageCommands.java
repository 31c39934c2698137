package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.compactor.Maintenance;
import dev.firn.compactor.rewrite.Policy;
import dev.firn.compactor.rewrite.Rewriter;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.purge.Purge;
import dev.firn.metadata.version.TimePoint;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.result.Status;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Create;
import dev.firn.sql.command.StorageCommand;
import dev.firn.sql.syntax.QualifiedName;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** COMPACT, PURGE HISTORY and recovery from Fail-safe. */
public final class StorageCommands {
    private static final Logger LOG = LoggerFactory.getLogger(StorageCommands.class);
    /** Other nodes say once a second what their statements still read. */
    private static final Duration PAUSE_FOR_OTHER_NODES = Duration.ofMillis(500);

    private static final int PURGE_ATTEMPTS = 6;

    private StorageCommands() {}

    public static Outcome run(StatementContext context, StorageCommand command) {
        context.commitTransaction();
        return switch (command) {
            case StorageCommand.Recover(Create.Clone statement) -> recover(context, statement);
            case StorageCommand.PurgeHistory(QualifiedName table) -> purgeHistory(context, table);
        };
    }

    static Outcome compact(StatementContext context, CatalogObject table) {
        if (table.kind() != ObjectKind.TABLE) {
            throw ErrorCode.UNSUPPORTED.error("SQL compilation error:\nOnly a table can be compacted.");
        }
        return rewriteNow(context, table, context.node().maintenance().compaction(), "compacted");
    }

    static Outcome rewriteNow(StatementContext context, CatalogObject table, Policy policy, String pastTense) {
        Maintenance maintenance = context.node().maintenance();
        Duration lockTimeout = Duration.ofSeconds(context.parameters().number(Parameters.LOCK_TIMEOUT));
        Rewriter.Totals done = context.committing(() -> maintenance
                .rewriter()
                .runNow(table.id(), policy, context.origin(), lockTimeout, context.execution()::checkCancelled));
        return Status.of(
                StatementKind.DDL,
                "Table %s %s: %d partitions rewritten as %d."
                        .formatted(table.name(), pastTense, done.partitionsRead(), done.partitionsWritten()));
    }

    private static Outcome recover(StatementContext context, Create.Clone statement) {
        if (Names.kind(statement.header().type()) != ObjectKind.TABLE) {
            throw statement.source().position().unsupported("FROM FAILSAFE for anything but a table");
        }
        Creating creating = new Creating(context, statement.header());
        return creating.settledEarly().orElseGet(() -> {
            TimePoint point =
                    statement.point() == null ? null : new StatementResolver(context).timePoint(statement.point());
            // Without a point, a live table would be no recovery: the name's last dropped table is meant.
            List<CatalogObject> tables = everNamed(context, context.snapshot().catalog(), statement.source()).stream()
                    .filter(table -> point != null || (!table.isLive() && table.persistence() != Persistence.TEMPORARY))
                    .filter(context.rights()::owns)
                    .toList();
            return creating.outcome(creating.commit((change, spec) -> change.recover(tables, spec, point)));
        });
    }

    private static Outcome purgeHistory(StatementContext context, QualifiedName name) {
        List<CatalogObject> tables = context.change((change, names) -> {
            long schema = names.parent(ObjectKind.TABLE, name).id();
            List<CatalogObject> named = everNamed(context, change.catalog(), name).stream()
                    .filter(table ->
                            table.parentId() == schema && names.rights().sees(table))
                    .toList();
            if (named.isEmpty()) {
                throw ObjectKind.TABLE.notFound(name.toString());
            }
            named.forEach(table -> change.giveUpHistory(
                    names.rights().require(Privilege.OWNERSHIP, table).id()));
            return named;
        });
        LOG.warn(
                "User {} purged the history of table {} in query {}",
                context.origin().user(),
                name,
                context.origin().statementId());
        context.dropSnapshot();
        long deleted = 0;
        long waiting = 0;
        for (int attempt = 1; attempt == 1 || (waiting > 0 && attempt <= PURGE_ATTEMPTS); attempt++) {
            LockSupport.parkNanos(attempt == 1 ? 0 : PAUSE_FOR_OTHER_NODES.toNanos());
            waiting = 0;
            for (CatalogObject table : tables) {
                Purge.Progress progress = context.node().metadata().purge().run(table.id());
                deleted += progress.deletedBytes();
                waiting += progress.waitingBytes();
            }
        }
        String rest = waiting == 0
                ? ""
                : " Another %d will be once the statements and backups now running have ended.".formatted(waiting);
        return Status.of(
                StatementKind.DDL,
                "History of table %s purged: %d bytes deleted.%s".formatted(name.last(), deleted, rest));
    }

    /** The tables that have or last had the name, also in dropped containers: the live one, then the latest drop. */
    private static List<CatalogObject> everNamed(StatementContext context, Catalog catalog, QualifiedName name) {
        List<CatalogObject> found = List.of(catalog.get(Catalog.ACCOUNT_ID));
        for (String part : Names.qualify(context.session().place(), ObjectKind.TABLE, name)) {
            found = found.stream()
                    .flatMap(parent -> catalog.children(parent.id()))
                    .filter(child -> child.name().equals(part) && child.kind().hasRetention())
                    .toList();
        }
        return found.stream()
                .filter(table -> table.persistence() != Persistence.TEMPORARY
                        || table.creation().sessionId() == context.session().id())
                .sorted(Comparator.comparingLong(table ->
                        table.drop() == null ? Long.MIN_VALUE : -table.drop().commit()))
                .toList();
    }
}
