package dev.firn.metadata.transaction;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.commit.Committer;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.lease.TableLock;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes table locks, first come first served. */
public final class LockWaiter {
    /** How soon a waiter notices a cancellation, or a release on another node. */
    private static final long POLL_MILLIS = 50;

    private final MetadataStore store;
    private final Clock clock;
    private long releases;

    public LockWaiter(MetadataStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    /** Waits for a lock. After a failure the transaction is still queued, until {@link #withdraw}. */
    void acquire(long transactionId, CatalogObject table, Origin origin, Duration timeout, Runnable checkCancelled) {
        long start = System.nanoTime();
        long seen = releases();
        long holder = store.write(sql -> enqueue(sql, transactionId, table, origin));
        while (holder != transactionId) {
            checkCancelled.run();
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) >= 0
                    && isBehindAUser(transactionId, table)) {
                throw ErrorCode.LOCK_TIMEOUT.error(
                        "Statement '%s' was aborted because transaction %d has locked table '%s', and LOCK_TIMEOUT is %d seconds."
                                .formatted(origin.statementId(), holder, table.name(), timeout.toSeconds()));
            }
            seen = awaitRelease(seen);
            holder = store.read(sql -> {
                Optional<Long> first = TableLock.holder(sql, table.id());
                Committer.requireOpen(sql, transactionId);
                return first.orElseThrow(() -> ErrorCode.CANCELLED.error("SQL execution canceled"));
            });
        }
    }

    /** Background work makes no statement fail, so waiting for nothing else has no time limit. */
    private boolean isBehindAUser(long transactionId, CatalogObject table) {
        return store.read(TableLock::list).stream()
                .filter(lock -> lock.tableId() == table.id())
                .takeWhile(lock -> lock.transactionId() != transactionId)
                .anyMatch(lock -> lock.sessionId() != Catalog.NO_SESSION);
    }

    void withdraw(long transactionId, long tableId) {
        store.write(sql -> sql.update(
                "DELETE FROM table_locks WHERE table_id = ? AND transaction_id = ?", tableId, transactionId));
        signalRelease();
    }

    /** Wakes this node's waiters. */
    public synchronized void signalRelease() {
        releases++;
        notifyAll();
    }

    private synchronized long releases() {
        return releases;
    }

    @SuppressWarnings("WaitNotInLoop") // The caller loops, and looks in the store each time.
    private synchronized long awaitRelease(long seen) {
        try {
            if (releases == seen) {
                wait(POLL_MILLIS);
            }
            return releases;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("SQL execution canceled", e);
        }
    }

    /** Joins the queue and gives its head. */
    private long enqueue(Sql sql, long transactionId, CatalogObject table, Origin origin) {
        Committer.requireOpen(sql, transactionId);
        long ticket = sql.number("SELECT COALESCE(MAX(ticket), 0) + 1 FROM table_locks WHERE table_id = ?", table.id())
                .orElseThrow();
        sql.update(
                "INSERT INTO table_locks VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                table.id(),
                transactionId,
                ticket,
                NodeLease.leaseOf(transactionId),
                origin.sessionId(),
                origin.statementId(),
                clock.instant());
        long holder = TableLock.holder(sql, table.id()).orElseThrow();
        if (holder != transactionId && waitsFor(TableLock.list(sql), holder, transactionId)) {
            throw ErrorCode.DEADLOCK.error(
                    "Statement '%s' was aborted because of a deadlock: transaction %d has locked table '%s', and is waiting for this one."
                            .formatted(origin.statementId(), holder, table.name()));
        }
        return holder;
    }

    /** Only a new request can close a cycle, so the newest statement is the one that fails. */
    private static boolean waitsFor(List<TableLock> locks, long waiter, long target) {
        Map<Long, Long> holders = locks.stream()
                .filter(TableLock::held)
                .collect(Collectors.toMap(TableLock::tableId, TableLock::transactionId));
        Set<Long> reached = new HashSet<>(List.of(waiter));
        for (boolean grew = true; grew; ) {
            grew = false;
            for (TableLock lock : locks) {
                grew |= reached.contains(lock.transactionId()) && reached.add(holders.get(lock.tableId()));
            }
        }
        return reached.contains(target);
    }
}
