package dev.firn.services.api;

import java.util.concurrent.CompletableFuture;

/** A statement that is running or has ended. */
public interface Execution {
    String queryId();

    /**
     * Fails with a {@code FirnException}, and with nothing else. It completes on the statement's own thread, on which
     * a callback may block.
     */
    CompletableFuture<Outcome> outcome();

    void cancel();
}
