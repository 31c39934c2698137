package dev.firn.metadata.transaction;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.meter.Meter;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.commit.Change;
import dev.firn.metadata.commit.CommitRequest;
import dev.firn.metadata.commit.Committer;
import dev.firn.metadata.commit.LoadedFile;
import dev.firn.metadata.commit.Outcome;
import dev.firn.metadata.commit.TableCommit;
import dev.firn.metadata.commit.TableCommit.Effect;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.lease.OpenTransaction;
import dev.firn.metadata.table.TableIndex;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes to any number of tables, which stay in memory until they are committed together. Each statement takes a
 * snapshot of its own. A commit that throws has been rolled back, unless its code is {@code COMMIT_IN_DOUBT}.
 */
public final class Transaction implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Transaction.class);

    private final NodeParts node;
    private final long id;
    private final Map<Long, PendingTable> pending = new LinkedHashMap<>();
    private final Set<Long> locked = ConcurrentHashMap.newKeySet();
    private final Set<Snapshot> snapshots = new HashSet<>();
    private final List<String> unusedFiles = new ArrayList<>();
    /** Whether the store may hold locks or a listing, which must be removed at the end. */
    private boolean inStore;

    private boolean ended;

    public Transaction(NodeParts node) {
        this.node = node;
        this.id = node.lease().newId();
    }

    public long id() {
        return id;
    }

    /** Lists it among the open transactions of the cluster: for one that outlasts its first statement. */
    public synchronized void announce(Origin origin, String name) {
        inStore = true;
        OpenTransaction listing = new OpenTransaction(
                id, origin.sessionId(), origin.user(), name, node.clock().instant());
        node.store().write(sql -> {
            Committer.requireOpen(sql, id);
            listing.insert(sql);
            return listing;
        });
    }

    /**
     * Takes a table's lock until the transaction ends. A failure leaves the transaction open.
     *
     * @param checkCancelled is called while waiting, and throws to give up
     */
    public void lock(CatalogObject table, Origin origin, Duration timeout, Runnable checkCancelled) {
        synchronized (this) {
            requireNotEnded();
            inStore = true;
        }
        if (locked.contains(table.id())) {
            return;
        }
        try {
            node.locks().acquire(id, table, origin, timeout, checkCancelled);
            locked.add(table.id());
        } catch (RuntimeException e) {
            node.locks().withdraw(id, table.id());
            throw e;
        }
    }

    /** The latest commit with this transaction's writes. It fails with {@code TRANSACTION_ABORTED} after an abort. */
    public synchronized Snapshot snapshot() {
        requireNotEnded();
        Snapshot snapshot = new Snapshot(node, this);
        snapshots.add(snapshot);
        try {
            // Checked after the snapshot is taken: until an abort, nobody else has changed what this has locked.
            if (inStore) {
                node.store().read(sql -> {
                    Committer.requireOpen(sql, id);
                    return id;
                });
            }
            return snapshot;
        } catch (RuntimeException e) {
            snapshot.close();
            throw e;
        }
    }

    /** Adds what a statement wrote. Once this returns, the new files are the transaction's to keep or delete. */
    public void write(Origin origin, Snapshot snapshot, CatalogObject table, TableWrite write) {
        List<TableDelta.Change> changes = write.delta().changed();
        RowCounts rows = write.rows();
        if (write.overwrites()) {
            List<PartitionVersion> old = snapshot.read(table).partitions();
            changes = old.stream()
                    .map(version -> new TableDelta.Change(version, null))
                    .toList();
            rows = new RowCounts(
                    rows.inserted(),
                    0,
                    old.stream().mapToLong(PartitionVersion::liveRows).sum());
        } else if (changes.isEmpty()
                && write.delta().added().isEmpty()
                && write.loads().isEmpty()) {
            return;
        }
        Effect effect =
                new Effect(origin, snapshot.commit(), rows, write.delta().bytesWritten());
        synchronized (this) {
            requireNotEnded();
            pending.computeIfAbsent(table.id(), _ -> new PendingTable()).add(write, changes, List.of(effect));
        }
    }

    /** Adds new partitions that hold the rows of several INSERTs. The files are then the transaction's, likewise. */
    public synchronized void insertTogether(CatalogObject table, TableDelta delta, List<Effect> statements) {
        requireNotEnded();
        pending.computeIfAbsent(table.id(), _ -> new PendingTable())
                .add(TableWrite.insert(delta), List.of(), statements);
    }

    /** Commits the writes, durably. With none, it only releases the locks. */
    public synchronized void commit(Origin origin) {
        requireNotEnded();
        if (pending.isEmpty()) {
            rollback();
            return;
        }
        List<TableCommit> tables = pending.entrySet().stream()
                .map(table -> table.getValue().toCommit(table.getKey()))
                .toList();
        conclude(() -> {
            switch (node.tables().commit(new CommitRequest(id, origin, tables))) {
                case Outcome.Committed _ -> {}
                case Outcome.Refused(ErrorCode code, String message) -> throw code.error(message);
                case Outcome.InDoubt _ ->
                    throw ErrorCode.STORAGE_FAILURE.error(
                            "The metadata store failed, and the transaction was rolled back.");
            }
        });
    }

    /** Commits a change of the catalog, in a transaction that has written nothing, and gives the work's result. */
    public synchronized <T> T commit(Origin origin, Function<Change, T> work) {
        requireNotEnded();
        if (!pending.isEmpty()) {
            throw new IllegalStateException("A change of the catalog needs a transaction of its own");
        }
        // The work never runs again once it is committed, so the last result is the one that counts.
        List<T> results = new ArrayList<>();
        conclude(() -> node.committer().change(id, origin, change -> results.add(work.apply(change))));
        return results.getLast();
    }

    /** Gives up the writes and the locks. It never fails, and does nothing once the transaction has ended. */
    public synchronized void rollback() {
        if (ended) {
            return;
        }
        try {
            if (inStore) {
                node.committer().settle(id);
            }
        } catch (FirnException _) {
            node.unsettled().put(id, _ -> {});
        }
        end(false);
    }

    @Override
    public void close() {
        rollback();
    }

    /** Whatever went wrong, a copy of the request may have got through or be on its way, so the store has the last word. */
    private void conclude(Runnable commit) {
        try {
            commit.run();
        } catch (RuntimeException failure) {
            if (settle().isEmpty()) {
                if (failure instanceof FirnException refusal && refusal.code() == ErrorCode.CONCURRENT_CHANGE) {
                    Meter.COMMIT_CONFLICTS_TOTAL.add(1);
                }
                end(false);
                throw failure;
            }
        }
        Meter.COMMITS_TOTAL.add(1);
        end(true);
    }

    private Optional<Long> settle() {
        try {
            return node.committer().settle(id);
        } catch (FirnException e) {
            ended = true;
            node.unsettled().put(id, this::end);
            throw ErrorCode.COMMIT_IN_DOUBT.error(
                    "The metadata store stopped answering during the commit. It took effect either wholly or not at all: check before running it again.",
                    e);
        }
    }

    private synchronized void end(boolean committed) {
        ended = true;
        if (inStore) {
            node.locks().signalRelease();
        }
        pending.values().forEach(table -> unusedFiles.addAll(table.unusedFiles(committed)));
        deleteUnusedFiles();
    }

    synchronized void closed(Snapshot snapshot) {
        snapshots.remove(snapshot);
        deleteUnusedFiles();
    }

    /** Waits for the transaction's own statements, which may still be reading them. */
    private void deleteUnusedFiles() {
        try {
            while (snapshots.isEmpty() && !unusedFiles.isEmpty()) {
                node.objects().delete(unusedFiles.removeLast());
            }
        } catch (FirnException e) {
            LOG.warn("Unused files of transaction {} stay in the object store", id, e);
        }
    }

    synchronized TableView.@Nullable OwnChanges ownChanges(long tableId) {
        PendingTable table = pending.get(tableId);
        return table == null
                ? null
                : new TableView.OwnChanges(
                        table.superseded(), new TableIndex(node.store().read(table::ownPartitions)));
    }

    synchronized boolean hasLoaded(long tableId, LoadedFile file, BooleanSupplier isCommitted) {
        PendingTable table = pending.get(tableId);
        return table == null ? isCommitted.getAsBoolean() : table.hasLoaded(file, isCommitted);
    }

    private void requireNotEnded() {
        if (ended) {
            throw ErrorCode.TRANSACTION_ABORTED.error("Transaction " + id + " has already ended.");
        }
    }
}
