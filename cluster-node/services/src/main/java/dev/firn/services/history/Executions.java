package dev.firn.services.history;

import dev.firn.services.api.Outcome;
import dev.firn.services.result.StoredRows;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A node's running statements, and as many finished ones as fit within its limits. Large results are kept apart from
 * the rest, because their clients come back for them piece by piece, however many small statements run meanwhile.
 */
public final class Executions {
    private static final Duration KEPT_FOR = Duration.ofHours(24);
    private static final long MOST_BYTES =
            Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 64);

    /** A plan and its counters take about this much, and this much again for each character of SQL. */
    private static final long BYTES_PER_STATEMENT = 4096;

    private static final long BYTES_PER_CHARACTER = 16;

    /** Less than goes out in a statement's first reply. */
    private static final long LARGE_BYTES = 128 << 10;

    private static final long MEMORY_OF_ONE_LARGE = 4 << 20;
    private static final long MEMORY_OF_ALL_LARGE = 64 << 20;
    private static final int MOST_LARGE = 1000;

    /** Past this many bytes, large results go once they have not been read for a while. */
    private static final long MOST_LARGE_BYTES = 2L << 30;

    private static final Duration BETWEEN_READS = Duration.ofMinutes(10);

    private final InstantSource clock;
    private final Map<String, TrackedExecution> running = new ConcurrentHashMap<>();
    private final Pool small = new Pool();
    private final Pool large = new Pool();

    private record Finished(
            TrackedExecution execution, @Nullable StoredRows rows, Instant used) {
        long memory() {
            // No one statement pushes out all the others.
            return Math.min(MOST_BYTES / 4, BYTES_PER_STATEMENT + BYTES_PER_CHARACTER * execution.textLength())
                    + (rows == null ? 0 : rows.memoryBytes());
        }

        long resultBytes() {
            return rows == null ? 0 : rows.bytes();
        }
    }

    /** Finished statements, the least recently used first. */
    private static final class Pool {
        private final LinkedHashMap<String, Finished> byId = new LinkedHashMap<>();
        private long memory;
        private long resultBytes;

        void add(Finished finished) {
            byId.put(finished.execution().queryId(), finished);
            memory += finished.memory();
            resultBytes += finished.resultBytes();
        }

        Optional<TrackedExecution> use(String queryId, Instant now) {
            Optional<Finished> found = Optional.ofNullable(byId.get(queryId));
            found.ifPresent(old -> byId.putLast(queryId, new Finished(old.execution(), old.rows(), now)));
            return found.map(Finished::execution);
        }

        void forgetWhile(Predicate<Finished> oldest) {
            while (!byId.isEmpty() && oldest.test(byId.firstEntry().getValue())) {
                Finished gone = byId.pollFirstEntry().getValue();
                memory -= gone.memory();
                resultBytes -= gone.resultBytes();
                Optional.ofNullable(gone.rows()).ifPresent(StoredRows::release);
            }
        }
    }

    public Executions(InstantSource clock) {
        this.clock = clock;
    }

    public void started(TrackedExecution execution) {
        running.put(execution.queryId(), execution);
    }

    /** How much of a new result may stay in memory. */
    public synchronized long resultMemory() {
        return large.memory < MEMORY_OF_ALL_LARGE ? MEMORY_OF_ONE_LARGE : LARGE_BYTES;
    }

    /** Takes over the statement's hold on its rows. */
    public synchronized void ended(TrackedExecution execution, @Nullable Outcome outcome) {
        StoredRows rows =
                outcome instanceof Outcome.Rows result && result.rows() instanceof StoredRows stored ? stored : null;
        Finished finished = new Finished(execution, rows, clock.instant());
        (finished.resultBytes() > LARGE_BYTES ? large : small).add(finished);
        running.remove(execution.queryId());
        small.forgetWhile(_ -> small.memory > MOST_BYTES);
        large.forgetWhile(_ -> large.byId.size() > MOST_LARGE || large.memory > MEMORY_OF_ALL_LARGE + MOST_BYTES);
    }

    public Collection<TrackedExecution> running() {
        return running.values();
    }

    /** Only its own user finds a statement. */
    public synchronized Optional<TrackedExecution> find(String queryId, long userId) {
        Instant now = clock.instant();
        return large.use(queryId, now)
                .or(() -> small.use(queryId, now))
                .or(() -> Optional.ofNullable(running.get(queryId)))
                .filter(execution -> execution.submission().userId() == userId);
    }

    /** Cancels what has run for too long, and forgets old results. */
    public void expire() {
        Instant now = clock.instant();
        running.values().forEach(execution -> execution.enforceTimeout(now));
        Predicate<Finished> expired = finished -> finished.used().plus(KEPT_FOR).isBefore(now);
        synchronized (this) {
            small.forgetWhile(expired);
            large.forgetWhile(
                    expired.or(finished -> (large.resultBytes > MOST_LARGE_BYTES || large.memory >= MEMORY_OF_ALL_LARGE)
                            && finished.used().plus(BETWEEN_READS).isBefore(now)));
        }
    }
}
