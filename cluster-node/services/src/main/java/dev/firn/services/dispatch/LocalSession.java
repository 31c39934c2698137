package dev.firn.services.dispatch;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.services.api.ClientSession;
import dev.firn.services.api.Execution;
import dev.firn.services.api.SessionContext;
import dev.firn.services.api.StatementRequest;
import dev.firn.services.history.TrackedExecution;
import dev.firn.services.parameter.SessionParameters;
import dev.firn.services.session.Place;
import dev.firn.services.session.Session;
import dev.firn.services.statement.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session on this node: takes requests, and sees to it that each runs once. */
final class LocalSession implements ClientSession {
    private static final int REQUESTS_REMEMBERED = 10_000;
    /** Drivers send a request again for up to five minutes, so only the last few are kept for longer than this. */
    private static final Duration RETRY_WINDOW = Duration.ofMinutes(10);

    private static final int REQUESTS_ALWAYS_REMEMBERED = 32;
    private static final int MOST_RUNNING_ON_NODE = 1000;

    /** In place of a query id, for a request that was cancelled before it came. */
    private static final String CANCELLED_EARLY = "";

    private record Seen(String queryId, Instant time) {}

    private final Node node;
    private final Session session;
    private final Consumer<LocalSession> onClose;
    private final LinkedHashMap<String, Seen> requests = new LinkedHashMap<>();
    private final Set<TrackedExecution> running = new HashSet<>();
    private Instant lastActive;
    private boolean closed;

    LocalSession(Node node, Session session, Consumer<LocalSession> onClose) {
        this.node = node;
        this.session = session;
        this.onClose = onClose;
        this.lastActive = node.clock().instant();
    }

    Session session() {
        return session;
    }

    @Override
    public long id() {
        return session.id();
    }

    @Override
    public SessionContext context() {
        Place place = session.place();
        return new SessionContext(
                place.database(),
                place.schema(),
                session.warehouse(),
                session.role(),
                session.parameters().typedValues());
    }

    @Override
    public synchronized Execution submit(StatementRequest request) {
        String known = queryIdOf(request.requestId());
        if (CANCELLED_EARLY.equals(known)) {
            return refused(ErrorCode.CANCELLED, "SQL execution canceled");
        } else if (known != null) {
            return findByQueryId(known)
                    .orElseGet(() -> refused(
                            ErrorCode.STATEMENT_NOT_FOUND,
                            "This request has already run, as statement " + known + ", and its result has expired."));
        } else if (closed) {
            return refused(ErrorCode.CANCELLED, "The session has ended.");
        } else if (node.executions().running().size() >= MOST_RUNNING_ON_NODE) {
            return refused(
                    ErrorCode.LIMIT_EXCEEDED, "The node is already running " + MOST_RUNNING_ON_NODE + " statements.");
        }
        SessionParameters parameters;
        try {
            parameters = session.parameters().withKnown(request.parameters());
        } catch (FirnException e) {
            return refused(e.code(), e.getMessage());
        }
        TrackedExecution execution = new TrackedExecution(
                session, parameters, request.sql(), node.clock().instant());
        remember(request.requestId(), execution.queryId());
        node.executions().started(execution);
        running.add(execution);
        StatementRun run = new StatementRun(node, session, parameters, execution, request);
        node.workers().threads().execute(() -> run.run(() -> ended(execution)));
        return execution;
    }

    private Execution refused(ErrorCode code, String message) {
        TrackedExecution execution = new TrackedExecution(
                session, session.parameters(), "", node.clock().instant());
        execution.outcome().completeExceptionally(code.error(message));
        return execution;
    }

    private @Nullable String queryIdOf(String requestId) {
        Seen seen = requests.get(requestId);
        return seen == null ? null : seen.queryId();
    }

    private void remember(String requestId, String queryId) {
        Instant now = node.clock().instant();
        requests.put(requestId, new Seen(queryId, now));
        while (requests.size() > REQUESTS_REMEMBERED
                || (requests.size() > REQUESTS_ALWAYS_REMEMBERED
                        && requests.firstEntry()
                                .getValue()
                                .time()
                                .plus(RETRY_WINDOW)
                                .isBefore(now))) {
            requests.pollFirstEntry();
        }
    }

    private synchronized void ended(TrackedExecution execution) {
        running.remove(execution);
        lastActive = node.clock().instant();
        notifyAll();
    }

    synchronized Duration idleTime() {
        return running.isEmpty() ? Duration.between(lastActive, node.clock().instant()) : Duration.ZERO;
    }

    @Override
    public Optional<Execution> findByQueryId(String queryId) {
        return node.executions()
                .find(queryId, session.identity().userId())
                .filter(found -> found.isOpenTo(session, node.metadata()::catalog))
                .map(Execution.class::cast);
    }

    @Override
    public synchronized void cancelRequest(String requestId) {
        String queryId = queryIdOf(requestId);
        if (queryId == null) {
            remember(requestId, CANCELLED_EARLY);
        } else {
            findByQueryId(queryId).ifPresent(Execution::cancel);
        }
    }

    @Override
    public void close() {
        if (stopStatements()) {
            onClose.accept(this);
            session.transaction().rollback();
            if (session.hasTemporaryObjects()) {
                node.metadata().dropTemporary(session.id());
            }
        }
    }

    /** False if the session had already been closed. */
    private synchronized boolean stopStatements() {
        boolean wasOpen = !closed;
        closed = true;
        running.forEach(Execution::cancel);
        try {
            while (!running.isEmpty()) {
                wait();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return wasOpen;
    }
}
