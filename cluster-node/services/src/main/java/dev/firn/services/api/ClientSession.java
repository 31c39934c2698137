package dev.firn.services.api;

import java.util.Optional;

/** A logged-in client. Any thread may call it, and only {@link #close} blocks. */
public interface ClientSession extends AutoCloseable {
    long id();

    SessionContext context();

    /** Starts the statement on another thread. A request id seen before gives that first execution. */
    Execution submit(StatementRequest request);

    /** A recent execution by this session's user. */
    Optional<Execution> findByQueryId(String queryId);

    /** Cancels the request, even if it has yet to arrive. */
    void cancelRequest(String requestId);

    /** Cancels what is running, rolls back, and drops temporary tables. */
    @Override
    void close();
}
