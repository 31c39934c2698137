package dev.firn.services.history;

import dev.firn.services.api.Outcome;
import dev.firn.services.result.StoredRows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A node's running statements, and as many finished ones as fit within its limits, the oldest going first. */
public final class Executions {
    private static final Duration KEPT_FOR = Duration.ofHours(24);
    private static final long MOST_BYTES = 128L << 20;
    private static final int MOST_FILES = 64;

    /** A plan and its counters take about this much, and this much again for each character of SQL. */
    private static final long BYTES_PER_STATEMENT = 4096;

    private static final long BYTES_PER_CHARACTER = 16;

    private final Map<String, TrackedExecution> running = new ConcurrentHashMap<>();
    private final LinkedHashMap<String, Finished> finished = new LinkedHashMap<>();
    private final Deque<String> withFiles = new ArrayDeque<>();
    private long bytes;

    private record Finished(TrackedExecution execution, Instant ended, long bytes) {}

    public void started(TrackedExecution execution) {
        running.put(execution.queryId(), execution);
    }

    public synchronized void ended(TrackedExecution execution, @Nullable Outcome outcome, Instant now) {
        long weight = BYTES_PER_STATEMENT + BYTES_PER_CHARACTER * execution.textLength();
        if (outcome instanceof Outcome.Rows result && result.rows() instanceof StoredRows rows) {
            weight += rows.memoryBytes();
            if (rows.hasFile()) {
                withFiles.add(execution.queryId());
            }
        }
        // No one statement pushes out all the others.
        weight = Math.min(weight, MOST_BYTES / 4);
        finished.put(execution.queryId(), new Finished(execution, now, weight));
        bytes += weight;
        running.remove(execution.queryId());
        while (withFiles.size() > MOST_FILES) {
            forget(withFiles.remove());
        }
        while (bytes > MOST_BYTES) {
            forget(finished.firstEntry().getKey());
        }
    }

    public Collection<TrackedExecution> running() {
        return running.values();
    }

    /** Only its own user finds a statement. */
    public synchronized Optional<TrackedExecution> find(String queryId, String user) {
        return Optional.ofNullable(finished.get(queryId))
                .map(Finished::execution)
                .or(() -> Optional.ofNullable(running.get(queryId)))
                .filter(execution -> execution.submission().user().equals(user));
    }

    /** Cancels what has run for too long, and forgets old results. */
    public synchronized void expire(Instant now) {
        running.values().forEach(execution -> execution.enforceTimeout(now));
        while (!finished.isEmpty()
                && finished.firstEntry().getValue().ended().plus(KEPT_FOR).isBefore(now)) {
            forget(finished.firstEntry().getKey());
        }
    }

    private void forget(String queryId) {
        Finished gone = finished.remove(queryId);
        bytes -= gone == null ? 0 : gone.bytes();
    }
}
