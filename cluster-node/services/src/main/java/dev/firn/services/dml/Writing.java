package dev.firn.services.dml;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.services.access.Privilege;
import dev.firn.services.insert.SharedInserts;
import dev.firn.services.parameter.Parameter;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.result.StoredRows;
import dev.firn.services.sample.SampleTables;
import dev.firn.services.session.SessionTransaction;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.warehouse.fragment.Output;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement's write to one table, in the session's transaction or in one of its own. */
public final class Writing {
    private final StatementContext context;
    private final Transaction transaction;
    private final CatalogObject table;
    private boolean isOwnTransaction;
    private SharedInserts.@Nullable Insert waiting;

    private Writing(StatementContext context, Transaction transaction, CatalogObject table) {
        this.context = context;
        this.transaction = transaction;
        this.table = table;
    }

    /** {@code locks} is for work that removes or changes rows. The statement's snapshot is taken before the work. */
    public static <T> T run(
            StatementContext context,
            QualifiedName name,
            Set<Privilege> needed,
            boolean locks,
            Function<Writing, T> work) {
        SessionTransaction session = context.session().transaction();
        Metadata metadata = context.node().metadata();
        if (session.open() == null && context.parameters().flag(Parameters.AUTOCOMMIT)) {
            try (Transaction own = metadata.begin()) {
                Writing writing = start(context, own, name, needed, locks);
                writing.isOwnTransaction = true;
                try {
                    T result = work.apply(writing);
                    context.execution().checkCancelled();
                    return context.committing(() -> {
                        writing.commit();
                        return result;
                    });
                } finally {
                    if (writing.waiting != null) {
                        writing.waiting.rows().release();
                    }
                }
            }
        }
        return session.inTurn(context.execution()::checkCancelled, () -> {
            session.begin(metadata, context.origin(), "");
            return work.apply(start(context, Objects.requireNonNull(session.usable()), name, needed, locks));
        });
    }

    private void commit() {
        SessionTransaction session = context.session().transaction();
        session.noteEnded(transaction);
        if (waiting == null) {
            transaction.commit(context.origin());
            return;
        }
        SharedInserts.Receipt receipt = context.node().inserts().commit(waiting, transaction);
        session.noteEnded(receipt.transaction());
        context.tally().setTransaction(receipt.transaction().id());
        context.tally().setWritten(receipt.effect().rows(), receipt.effect().bytesWritten());
    }

    private static Writing start(
            StatementContext context,
            Transaction transaction,
            QualifiedName name,
            Set<Privilege> needed,
            boolean locks) {
        context.tally().setTransaction(transaction.id());
        if (locks) {
            return new Writing(context, transaction, lock(context, transaction, name, needed));
        }
        context.retakeSnapshot(transaction);
        return new Writing(context, transaction, SampleTables.requireGenerated(target(context.names(), name, needed)));
    }

    /** Locks the table, and only then takes the snapshot. The name may pass to another table during the wait. */
    public static CatalogObject lock(
            StatementContext context, Transaction transaction, QualifiedName name, Set<Privilege> needed) {
        Duration timeout = Duration.ofSeconds(context.parameters().number(Parameters.LOCK_TIMEOUT));
        CatalogObject wanted = target(context.names(context.node().metadata().catalog()), name, needed);
        while (true) {
            SampleTables.requireGenerated(wanted);
            long start = System.nanoTime();
            context.tally().beginWait();
            try {
                transaction.lock(wanted, context.origin(), timeout, context.execution()::checkCancelled);
            } finally {
                context.tally().endWait(System.nanoTime() - start);
            }
            context.retakeSnapshot(transaction);
            CatalogObject table = target(context.names(), name, needed);
            if (table.id() == wanted.id()) {
                return table;
            }
            wanted = table;
        }
    }

    private static CatalogObject target(Names names, QualifiedName name, Set<Privilege> needed) {
        CatalogObject table = names.visible(ObjectKind.TABLE, name);
        needed.forEach(privilege -> names.rights().require(privilege, table));
        return table;
    }

    public CatalogObject table() {
        return table;
    }

    /** Where the table's new rows go. */
    public Output.Insert output() {
        return output(context.snapshot().catalog(), table, table.columns());
    }

    /** {@code inheritFrom} is the table, or its schema while it does not exist. */
    public static Output.Insert output(Catalog catalog, CatalogObject inheritFrom, List<TableColumn> columns) {
        Parameter limit = Parameters.MAX_PARTITION_ROWS;
        return new Output.Insert(
                columns.stream().map(TableColumn::stored).toList(),
                Integer.parseInt(catalog.inherited(inheritFrom, limit.name()).orElse(limit.defaultValue())));
    }

    /** Whether the statement is a transaction of its own. */
    boolean commitsAtOnce() {
        return isOwnTransaction;
    }

    /** For a statement that {@link #commitsAtOnce}: leaves rows to be written with those of others, and releases them. */
    void insertAtCommit(long warehouseId, StoredRows rows) {
        waiting = new SharedInserts.Insert(
                table,
                output(),
                warehouseId,
                context.origin(),
                context.snapshot().commit(),
                rows);
    }

    public void add(TableWrite write) {
        try {
            transaction.write(context.origin(), context.snapshot(), table, write);
        } catch (RuntimeException e) {
            discard(context, write.delta());
            throw e;
        }
    }

    /** Runs a commit that names new files, and deletes them if it is known to have failed. */
    public static <T> T commitOrDiscard(StatementContext context, TableDelta delta, Supplier<T> commit) {
        try {
            return commit.get();
        } catch (FirnException e) {
            if (e.code() != ErrorCode.COMMIT_IN_DOUBT) {
                discard(context, delta);
            }
            throw e;
        }
    }

    /** Deletes files that no commit will ever name. */
    public static void discard(StatementContext context, TableDelta delta) {
        delta.newFiles().keySet().forEach(context.node().objects()::delete);
    }
}
