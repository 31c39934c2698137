package dev.firn.services.session;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's open transaction, if it has one. One that was aborted stays until COMMIT or ROLLBACK. */
public final class SessionTransaction {
    private static final long POLL_MILLIS = 50;

    /** Statements that write in the transaction, or end it, take turns. */
    private final ReentrantLock turn = new ReentrantLock();

    private final List<Runnable> afterCommit = new ArrayList<>();
    private volatile @Nullable Transaction open;
    private volatile @Nullable String abortReason;
    private volatile @Nullable Long last;

    /** The id of the latest transaction that was committed or rolled back. */
    public Optional<Long> last() {
        return Optional.ofNullable(last);
    }

    public void noteEnded(Transaction transaction) {
        last = transaction.id();
    }

    public @Nullable Transaction open() {
        return open;
    }

    /** The open transaction, or the user's error if it was aborted here. */
    public @Nullable Transaction usable() {
        Transaction transaction = open;
        String reason = abortReason;
        if (transaction != null && reason != null) {
            throw ErrorCode.TRANSACTION_ABORTED.error(
                    "Transaction %d was aborted because %s. ROLLBACK ends it.".formatted(transaction.id(), reason));
        }
        return transaction;
    }

    public <T> T inTurn(Runnable checkCancelled, Supplier<T> work) {
        try {
            while (!turn.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                checkCancelled.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("SQL execution canceled", e);
        }
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }

    /** Does nothing when one is open. */
    public synchronized void begin(Metadata metadata, Origin origin, String name) {
        if (open == null) {
            Transaction transaction = metadata.begin();
            transaction.announce(origin, name);
            abortReason = null;
            afterCommit.clear();
            open = transaction;
        }
    }

    /** It has ended afterwards, even if this fails. */
    public synchronized void commit(Origin origin) {
        Transaction transaction = open;
        if (transaction == null) {
            return;
        }
        open = null;
        noteEnded(transaction);
        try (transaction) {
            if (abortReason != null) {
                throw ErrorCode.TRANSACTION_ABORTED.error(
                        "Transaction %d was aborted because %s. Nothing was committed."
                                .formatted(transaction.id(), abortReason));
            }
            // Taking a snapshot reveals an abort from another session, even if nothing was written here.
            transaction.snapshot().close();
            transaction.commit(origin);
        }
        afterCommit.forEach(Runnable::run);
    }

    public synchronized void rollback() {
        Transaction transaction = open;
        if (transaction != null) {
            open = null;
            noteEnded(transaction);
            transaction.rollback();
        }
    }

    /** Undoes it now, and fails its later statements. */
    public synchronized void abort(String reason) {
        Transaction transaction = open;
        if (transaction != null && abortReason == null) {
            abortReason = reason;
            transaction.rollback();
        }
    }

    /** Runs it at once when no transaction is open, and never if the open one does not commit. */
    public synchronized void afterCommit(Runnable action) {
        if (open == null) {
            action.run();
        } else {
            afterCommit.add(action);
        }
    }
}
