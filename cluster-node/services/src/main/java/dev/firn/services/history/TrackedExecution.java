package dev.firn.services.history;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.services.api.Execution;
import dev.firn.services.api.Outcome;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.parameter.SessionParameters;
import dev.firn.services.session.Session;
import dev.firn.sql.parser.SecretMasking;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statement from its arrival until its result is forgotten. */
public final class TrackedExecution implements Execution {
    private static final int LONGEST_TEXT = 100_000;
    private static final int LONGEST_BRIEF_TEXT = 2000;

    private final QueryRecord.Submission submission;
    private final int textLength;
    private final boolean usedSecondaryRoles;

    private final Tally tally = new Tally();
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private volatile long timeoutSeconds;
    private volatile @Nullable FirnException cancellation;
    private @Nullable Consumer<FirnException> onCancel;

    public TrackedExecution(Session session, SessionParameters parameters, String sql, Instant started) {
        this.textLength = sql.length();
        this.usedSecondaryRoles = session.identity().secondaryRoles();
        this.timeoutSeconds = parameters.number(Parameters.STATEMENT_TIMEOUT);
        this.submission = new QueryRecord.Submission(
                UUID.randomUUID().toString(),
                SecretMasking.apply(sql.substring(0, Math.min(sql.length(), LONGEST_TEXT))),
                session.id(),
                session.identity().userId(),
                session.user(),
                session.role(),
                session.place(),
                parameters.text(Parameters.QUERY_TAG),
                started);
    }

    /** Its own session sees its result, and so does any other of its user that could take on its role. */
    public boolean isOpenTo(Session other, Supplier<Catalog> catalog) {
        return other.id() == submission.sessionId()
                || (other.identity().mayAssume(catalog.get(), submission.role())
                        && (!usedSecondaryRoles || other.identity().limitRoleId() == 0));
    }

    @Override
    public String queryId() {
        return submission.queryId();
    }

    @Override
    public CompletableFuture<Outcome> outcome() {
        return outcome;
    }

    public QueryRecord.Submission submission() {
        return submission;
    }

    public Tally tally() {
        return tally;
    }

    /** How it stands now, with little enough of its text to go in a message. */
    public QueryRecord briefRecord() {
        String text = submission.text();
        return new QueryRecord(
                new QueryRecord.Submission(
                        submission.queryId(),
                        text.substring(0, Math.min(text.length(), LONGEST_BRIEF_TEXT)),
                        submission.sessionId(),
                        submission.userId(),
                        submission.user(),
                        submission.role(),
                        submission.place(),
                        submission.tag(),
                        submission.started()),
                tally.progress(),
                null,
                null);
    }

    /** Shortens its timeout to that of its warehouse, unless that is 0. */
    public synchronized void limitTime(long seconds) {
        if (seconds > 0 && (timeoutSeconds == 0 || seconds < timeoutSeconds)) {
            timeoutSeconds = seconds;
        }
    }

    int textLength() {
        return textLength;
    }

    @Override
    public void cancel() {
        cancel(ErrorCode.CANCELLED.error("SQL execution canceled"));
    }

    /** The first reason stands. A statement that has begun to commit goes on. */
    public synchronized void cancel(FirnException reason) {
        if (cancellation == null) {
            cancellation = reason;
            if (onCancel != null) {
                onCancel.accept(reason);
            }
        }
    }

    void enforceTimeout(Instant now) {
        if (timeoutSeconds > 0 && now.isAfter(submission.started().plusSeconds(timeoutSeconds))) {
            cancel(ErrorCode.STATEMENT_TIMEOUT.error(
                    "Statement reached its statement or warehouse timeout of %d second(s) and was canceled."
                            .formatted(timeoutSeconds)));
        }
    }

    public void checkCancelled() {
        FirnException reason = cancellation;
        if (reason != null) {
            throw reason;
        }
    }

    /** Runs work that happens elsewhere, which {@code stop} can end early. */
    public void whileCancellable(Consumer<FirnException> stop, Runnable work) {
        synchronized (this) {
            onCancel = stop;
            if (cancellation != null) {
                stop.accept(cancellation);
            }
        }
        try {
            work.run();
        } finally {
            synchronized (this) {
                onCancel = null;
            }
        }
    }
}
