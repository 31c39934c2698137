package dev.firn.metadata;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.metadata.accounting.Accounting;
import dev.firn.metadata.accounting.DropForecast;
import dev.firn.metadata.accounting.TableStorage;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.Pause;
import dev.firn.metadata.commit.Change;
import dev.firn.metadata.commit.Committer;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.history.QueryLog;
import dev.firn.metadata.history.TableVersion;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.lease.OpenTransaction;
import dev.firn.metadata.lease.TableLock;
import dev.firn.metadata.purge.OldRecords;
import dev.firn.metadata.purge.Purge;
import dev.firn.metadata.shared.CachedResults;
import dev.firn.metadata.shared.WarehouseRuns;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.RetryingStore;
import dev.firn.metadata.store.StorePairing;
import dev.firn.metadata.table.TableActor;
import dev.firn.metadata.table.TableClient;
import dev.firn.metadata.table.TableDirectory;
import dev.firn.metadata.transaction.LockWaiter;
import dev.firn.metadata.transaction.NodeParts;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.metadata.version.CatalogCache;
import dev.firn.metadata.version.Head;
import dev.firn.metadata.version.TimeTravel;
import dev.firn.metadata.version.Wear;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorSystem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One node's access to the metadata. Any thread but an actor's may call it: calls block. */
public final class Metadata implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Metadata.class);
    private static final Duration UPKEEP_INTERVAL = Duration.ofSeconds(1);

    /** How long to wait for a table actor, and for a store that failed, before trying again. */
    record Patience(Duration actorTimeout, Duration storePause) {
        static final Patience DEFAULT = new Patience(Duration.ofSeconds(2), Duration.ofMillis(100));
    }

    private final NodeParts node;
    private final ExecutorService blocking = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("metadata-store-", 0).daemon().factory());
    private final ScheduledExecutorService upkeep = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("metadata-upkeep").daemon().factory());

    /** A node whose {@link #keepUp} is left to the caller. */
    Metadata(
            ActorSystem<?> system,
            MetadataStore unreliableStore,
            ObjectStore objects,
            Clock clock,
            String nodeName,
            Patience patience,
            Function<TableActor.Backend, TableDirectory> directory) {
        MetadataStore store = new RetryingStore(unreliableStore, patience.storePause());
        StorePairing.confirm(store, objects);
        CatalogCache cache = new CatalogCache();
        QueryLog queries = new QueryLog(store);
        Committer committer = new Committer(store, cache, queries, clock);
        TableClient tables = new TableClient(
                directory.apply(new TableActor.Backend(store, committer, blocking)),
                system.scheduler(),
                committer,
                patience.actorTimeout());
        NodeLease lease = new NodeLease(store, clock, nodeName);
        node = new NodeParts(
                store,
                objects,
                clock,
                cache,
                queries,
                lease,
                committer,
                tables,
                new LockWaiter(store, clock),
                new ConcurrentHashMap<>());
        // Each start is a commit, so a copy of the store from before it is known to be old.
        change(
                Origin.system("Start node " + nodeName),
                change -> change.catalog()
                        .byId(Catalog.ACCOUNT_ID)
                        .orElseGet(() -> change.draft().create(ObjectSpec.of(ObjectKind.ACCOUNT, 0, "ACCOUNT"))));
        committer.sweep(lease.newId());
        StorePairing.confirm(store, objects);
    }

    /**
     * Joins the metadata service. The caller closes the store, after closing this.
     *
     * @param system a member of the cluster, or about to be
     * @param nodeName the same at each start of this node, and unlike any other node's
     */
    public static Metadata start(
            ActorSystem<?> system, MetadataStore store, ObjectStore objects, Clock clock, String nodeName) {
        Metadata metadata = new Metadata(
                system,
                store,
                objects,
                clock,
                nodeName,
                Patience.DEFAULT,
                backend -> TableDirectory.sharded(system, backend));
        long interval = UPKEEP_INTERVAL.toMillis();
        var _ = metadata.upkeep.scheduleWithFixedDelay(
                () -> logFailure(metadata::keepUp), interval, interval, TimeUnit.MILLISECONDS);
        return metadata;
    }

    /** The latest commit, for a statement outside any transaction. */
    public Snapshot snapshot() {
        return new Snapshot(node);
    }

    /** The latest catalog, for a caller that reads no files. */
    public Catalog catalog() {
        return node.store().read(sql -> node.cache().at(sql, Head.read(sql)));
    }

    /** Costs nothing until the transaction locks or commits. */
    public Transaction begin() {
        return new Transaction(node);
    }

    /**
     * Commits a change of the catalog, and gives the work's result. The work may run more than once. If this throws,
     * nothing has changed, unless the code is {@code COMMIT_IN_DOUBT}: then files given to it must not be deleted.
     */
    public <T> T change(Origin origin, Function<Change, T> work) {
        return begin().commit(origin, work);
    }

    /** A key for a new partition file. A commit takes no other. */
    public String newFileKey() {
        return node.lease().newFileKey();
    }

    /** A positive number that no node gives out twice, such as a session needs. */
    public long newId() {
        return node.lease().newId();
    }

    /** Drops a session's temporary objects. */
    public void dropTemporary(long sessionId) {
        change(Origin.system("End session " + sessionId), change -> {
            change.dropTemporary(creation -> creation.sessionId() == sessionId);
            return sessionId;
        });
    }

    /**
     * Takes values from a sequence, or from a table's identity column, and gives the first. A clone goes on from where
     * its source stood.
     *
     * @param columnId 0 for a sequence
     */
    public long reserveValues(long objectId, int columnId, long start, long increment, long count) {
        return node.store().write(sql -> {
            Optional<Long> taken = sql.number(
                    "SELECT last_value FROM sequence_values WHERE object_id = ? AND column_id = ?", objectId, columnId);
            try {
                long first = taken.map(last -> Math.addExact(last, increment)).orElse(start);
                sql.update(
                        "INSERT INTO sequence_values VALUES (?, ?, ?) ON CONFLICT (object_id, column_id) DO UPDATE SET last_value = excluded.last_value",
                        objectId,
                        columnId,
                        Math.addExact(first, Math.multiplyExact(increment, count - 1)));
                return first;
            } catch (ArithmeticException e) {
                throw ErrorCode.NUMBER_OUT_OF_RANGE.error(
                        "The sequence has run past the range of a 64-bit integer.", e);
            }
        });
    }

    public WarehouseRuns warehouseRuns() {
        return new WarehouseRuns(node.store());
    }

    public CachedResults cachedResults() {
        return new CachedResults(node.store());
    }

    public QueryLog queries() {
        return node.queries();
    }

    /** What each statement did to a table, newest first. */
    public List<TableVersion> versions(long tableId) {
        return node.store().read(sql -> TableVersion.of(sql, tableId));
    }

    /** When a statement last changed the table's rows or definition. */
    public Optional<Instant> lastChanged(long tableId) {
        return node.store().read(sql -> TableVersion.lastChanged(sql, tableId));
    }

    public List<TableVersion> rewrites(String operation) {
        return node.store().read(sql -> TableVersion.rewrites(sql, operation));
    }

    public List<TableLock> locks() {
        return node.store().read(TableLock::list);
    }

    public List<OpenTransaction> transactions() {
        return node.store().read(OpenTransaction::list);
    }

    /** Aborts a transaction of any node, if it is listed or has asked for a lock. Gives whether it did. */
    public boolean abort(long transactionId) {
        boolean open = transactions().stream().anyMatch(transaction -> transaction.id() == transactionId)
                || locks().stream().anyMatch(lock -> lock.transactionId() == transactionId);
        boolean aborted = open && node.committer().settle(transactionId).isEmpty();
        node.locks().signalRelease();
        return aborted;
    }

    /** The bill of every table that is live, can be undropped or still costs something. */
    public List<TableStorage> storage() {
        return node.store().read(sql -> new Accounting(sql, node.cache(), node.clock()).tables());
    }

    public DropForecast forecastDrop(long objectId) {
        return node.store().read(sql -> new Accounting(sql, node.cache(), node.clock()).forecastDrop(objectId));
    }

    /** The last commit, as of that catalog, that did more to a table than store its rows another way. */
    public long contentVersion(Catalog catalog, long tableId) {
        return node.cache().contentVersion(node.store(), tableId, catalog.commit());
    }

    public Wear wear(long tableId) {
        return new Wear(node.store(), tableId);
    }

    public Purge purge() {
        return new Purge(node.store(), node.objects(), node.cache(), node.lease(), node.clock());
    }

    /** The catalog as it stood at a time, or as far back as commits are on record. */
    public Catalog catalogAt(Instant time) {
        return catalog().at(node.store().read(sql -> TimeTravel.lastCommitBy(sql, time)));
    }

    /** Removes the records of objects and commits that nothing can reach any more, unless maintenance is paused. */
    public void forgetOldRecords(Instant outOfReachAt) {
        Catalog catalog = catalog();
        if (Pause.isOn(catalog)) {
            return;
        }
        List<Long> forgettable = node.store().read(sql -> OldRecords.forgettable(sql, catalog, outOfReachAt));
        if (!forgettable.isEmpty()) {
            change(Origin.system("Forget purged objects"), change -> {
                change.forget(forgettable);
                return forgettable;
            });
        }
        node.store().write(sql -> OldRecords.trimCommits(sql, outOfReachAt));
    }

    /** Renews the lease, cleans up after dead nodes and lost replies, and stores query history. */
    void keepUp() {
        node.lease().renew();
        node.committer().sweep(newId());
        settleEnded();
        node.queries().flush();
    }

    /** Tells the store about transactions that ended while it was away, so that their locks are released. */
    void settleEnded() {
        node.unsettled().forEach((id, told) -> {
            told.accept(node.committer().settle(id).isPresent());
            node.unsettled().remove(id);
        });
    }

    /** Ends this node's open transactions and temporary objects. */
    @Override
    public void close() {
        upkeep.close();
        logFailure(() -> {
            node.queries().flush();
            node.lease().release();
            node.committer().sweep(newId());
            StorePairing.confirm(node.store(), node.objects());
        });
        blocking.close();
    }

    private static void logFailure(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            LOG.warn("The metadata store could not be kept up", e);
        }
    }
}
