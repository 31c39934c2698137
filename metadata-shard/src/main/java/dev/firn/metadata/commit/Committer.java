package dev.firn.metadata.commit;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.commit.TableCommit.Effect;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.history.QueryLog;
import dev.firn.metadata.history.TableVersion;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.lease.OpenTransaction;
import dev.firn.metadata.lease.TableLock;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.version.CatalogCache;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes commits to the store. Every call may be repeated: the first record under an id wins. */
public final class Committer {
    private final MetadataStore store;
    private final CatalogCache cache;
    private final QueryLog queries;
    private final Clock clock;

    public Committer(MetadataStore store, CatalogCache cache, QueryLog queries, Clock clock) {
        this.store = store;
        this.cache = cache;
        this.queries = queries;
        this.clock = clock;
    }

    /** Commits the requests in one store transaction, so that they share its flush to disk. */
    public List<Outcome> commitAll(List<CommitRequest> requests) {
        try {
            return store.write(sql -> {
                Ledger ledger = new Ledger(sql, cache, clock);
                return requests.stream()
                        .<Outcome>map(request -> new Outcome.Committed(commit(ledger, request)))
                        .toList();
            });
        } catch (FirnException e) {
            if (e.code() == ErrorCode.STORAGE_FAILURE) {
                return Collections.nCopies(requests.size(), new Outcome.InDoubt());
            }
            // One bad request must not fail the others.
            return requests.size() == 1
                    ? List.of(new Outcome.Refused(e.code(), e.getMessage()))
                    : requests.stream()
                            .map(request -> commitAll(List.of(request)).getFirst())
                            .toList();
        }
    }

    /** Commits a change of the catalog. The work runs again if the store has to be asked again. */
    public long change(long id, Origin origin, Consumer<Change> work) {
        return store.write(sql -> {
            Ledger ledger = new Ledger(sql, cache, clock);
            return ledger.commit(id, origin, () -> {
                NodeLease.requireHeld(sql, NodeLease.leaseOf(id));
                Change change = new Change(ledger, queries, id, origin);
                work.accept(change);
                return change.finish();
            });
        });
    }

    /** Removes the locks, open transactions and temporary objects of revoked leases. */
    public void sweep(long id) {
        Origin origin = Origin.system("Clean up after a node that has stopped");
        store.write(sql -> {
            List<Long> revoked = NodeLease.revoked(sql);
            if (!revoked.isEmpty()) {
                Ledger ledger = new Ledger(sql, cache, clock);
                ledger.commit(id, origin, () -> {
                    revoked.forEach(lease -> NodeLease.end(sql, lease));
                    Change change = new Change(ledger, queries, id, origin);
                    change.dropTemporary(creation -> revoked.contains(creation.leaseId()));
                    return change.finish();
                });
            }
            return revoked;
        });
    }

    /** Makes sure that a transaction never commits, and releases its locks. Gives its commit if that came first. */
    public Optional<Long> settle(long id) {
        return store.write(sql -> {
            Ledger.recordAborted(sql, id);
            OpenTransaction.end(sql, id);
            return Ledger.committed(sql, id);
        });
    }

    /** Raises the user's error if the transaction has been aborted, or its lease revoked. */
    public static void requireOpen(Sql sql, long id) {
        Ledger.unlessAborted(sql, id);
        NodeLease.requireHeld(sql, NodeLease.leaseOf(id));
    }

    private static long commit(Ledger ledger, CommitRequest request) {
        return ledger.commit(request.id(), request.origin(), () -> {
            NodeLease.requireHeld(ledger.sql(), NodeLease.leaseOf(request.id()));
            List<TableVersion> versions = new ArrayList<>();
            for (TableCommit table : request.tables()) {
                apply(ledger, request.id(), table);
                table.effects().forEach(effect -> versions.add(ledger.version(table.tableId(), effect)));
            }
            return versions;
        });
    }

    private static void apply(Ledger ledger, long transactionId, TableCommit commit) {
        Catalog catalog = ledger.catalog();
        CatalogObject table = catalog.live(commit.tableId());
        for (Effect effect : commit.effects()) {
            requireSameColumns(catalog.at(effect.snapshot()).get(table.id()), table);
        }
        if (!commit.delta().changed().isEmpty()) {
            requireLock(ledger.sql(), transactionId, table);
        }
        new References(ledger, catalog, table).apply(commit.delta());
        if (commit.forgetsLoads()) {
            ledger.sql().update("DELETE FROM loaded_files WHERE table_id = ?", table.id());
            ledger.sql().update("DELETE FROM load_history WHERE table_id = ?", table.id());
        }
        commit.loads().forEach(file -> file.insert(ledger.sql(), table.id()));
    }

    static void requireLock(Sql sql, long transactionId, CatalogObject table) {
        if (!TableLock.holder(sql, table.id()).equals(Optional.of(transactionId))) {
            throw ErrorCode.CONCURRENT_CHANGE.error(
                    "Transaction %d does not hold the lock on table '%s'.".formatted(transactionId, table.name()));
        }
    }

    /** Rows fit a table whose columns were added, renamed or widened since, but not dropped or made NOT NULL. */
    private static void requireSameColumns(CatalogObject then, CatalogObject now) {
        if (then.columns().equals(now.columns())) {
            return;
        }
        Map<Integer, TableColumn> written = new HashMap<>();
        then.columns().forEach(column -> written.put(column.id(), column));
        boolean stricter = false;
        for (TableColumn column : now.columns()) {
            TableColumn old = written.remove(column.id());
            stricter |= !column.nullable() && (old == null ? column.initialValue() == null : old.nullable());
        }
        if (stricter || !written.isEmpty()) {
            throw ErrorCode.CONCURRENT_CHANGE.error("The columns of table '" + now.name()
                    + "' were altered meanwhile, so this transaction was rolled back.");
        }
    }
}
