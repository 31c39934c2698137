package dev.firn.services.compute;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.meter.Meter;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.shared.WarehouseRuns;
import dev.firn.metadata.shared.WarehouseRuns.Run;
import dev.firn.services.cluster.Member;
import dev.firn.services.cluster.PeerProtocol;
import dev.firn.services.cluster.Peers;
import dev.firn.services.history.TrackedExecution;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/**
 * Admits this node's statements to warehouses, and resumes and suspends those. The store says which are running; each
 * node keeps a copy, so that a statement on a running warehouse makes no call.
 */
public final class Warehouses {
    public static final Duration TICK = Duration.ofSeconds(1);

    private static final Duration RENEWAL = Duration.ofMinutes(1);
    private static final Duration STALE = Duration.ofMinutes(5);

    private final Metadata metadata;
    private final WarehouseRuns runs;
    private final Peers peers;
    private final Clock clock;
    private final LongConsumer clearCache;
    private final Map<Long, StatementQueue> queues = new ConcurrentHashMap<>();
    private final Map<Long, Instant> lastUsed = new ConcurrentHashMap<>();
    private volatile Map<Long, Run> running = Map.of();

    /** {@code clearCache} empties this node's part of a warehouse's cache. */
    public Warehouses(Metadata metadata, Peers peers, Clock clock, LongConsumer clearCache) {
        this.metadata = metadata;
        this.runs = metadata.warehouseRuns();
        this.peers = peers;
        this.clock = clock;
        this.clearCache = clearCache;
        // Before any statement can take a run that ended with the last node for one that still lasts.
        runs.renew(clock.instant().minus(STALE), clock.instant());
    }

    /** A statement's place in a warehouse. */
    public final class Admission implements AutoCloseable {
        private final long warehouseId;
        private final StatementQueue queue;

        private Admission(long warehouseId, StatementQueue queue) {
            this.warehouseId = warehouseId;
            this.queue = queue;
        }

        @Override
        public void close() {
            lastUsed.put(warehouseId, clock.instant());
            queue.leave();
        }
    }

    /** The nodes that it would run on now, or the user's error if there is none. */
    public List<Member> nodes(WarehouseSettings warehouse, Catalog catalog) {
        List<Member> nodes = NodeChoice.of(warehouse, WarehouseSettings.all(catalog), peers.members());
        if (nodes.isEmpty()) {
            throw ErrorCode.NO_WAREHOUSE.error(
                    "Warehouse '%s' has no node to run on: each is down or reserved for another. See SHOW NODES."
                            .formatted(warehouse.name()));
        }
        return nodes;
    }

    /** Resumes the warehouse if need be, and waits for a place in it unless the work is {@code slight}. */
    public Admission admit(WarehouseSettings warehouse, Catalog catalog, TrackedExecution execution, boolean slight) {
        int nodes = nodes(warehouse, catalog).size();
        Run run = running.get(warehouse.id());
        if (run == null && !warehouse.autoResumes() && !refresh().containsKey(warehouse.id())) {
            throw ErrorCode.NO_WAREHOUSE.error(
                    "Warehouse '%1$s' is suspended, and its AUTO_RESUME is off. Run ALTER WAREHOUSE %1$s RESUME."
                            .formatted(warehouse.name()));
        } else if (run == null || run.nodes() != nodes) {
            runs.resume(warehouse.id(), nodes, clock.instant());
            refresh();
        }
        execution.tally().setWarehouse(warehouse.name(), warehouse.size().label());
        execution.limitTime(warehouse.timeoutSeconds());
        StatementQueue queue = queues.computeIfAbsent(warehouse.id(), _ -> new StatementQueue());
        if (slight) {
            queue.enterAtOnce();
        } else {
            await(queue, warehouse, execution);
        }
        return new Admission(warehouse.id(), queue);
    }

    private static void await(StatementQueue queue, WarehouseSettings warehouse, TrackedExecution execution) {
        long start = System.nanoTime();
        long limit = TimeUnit.SECONDS.toNanos(warehouse.queuedTimeoutSeconds());
        execution.tally().beginQueueing();
        Meter.STATEMENTS_QUEUED.add(1);
        try {
            queue.enter(warehouse.concurrency(), () -> {
                execution.checkCancelled();
                if (limit > 0 && System.nanoTime() - start > limit) {
                    throw ErrorCode.STATEMENT_TIMEOUT.error(
                            "Statement waited %d second(s) in the queue of warehouse '%s', its STATEMENT_QUEUED_TIMEOUT_IN_SECONDS, and was canceled."
                                    .formatted(warehouse.queuedTimeoutSeconds(), warehouse.name()));
                }
            });
        } finally {
            long waited = System.nanoTime() - start;
            execution.tally().endQueueing(waited);
            Meter.STATEMENTS_QUEUED.add(-1);
            Meter.QUEUE_WAIT_MILLISECONDS_TOTAL.add(TimeUnit.NANOSECONDS.toMillis(waited));
        }
    }

    /** Tells all nodes, so that a statement on any of them sees it at once. */
    public void resume(WarehouseSettings warehouse, Catalog catalog) {
        runs.resume(warehouse.id(), nodes(warehouse, catalog).size(), clock.instant());
        peers.refreshWarehouses();
    }

    /** Statements that are running go on to their end. */
    public void suspend(long warehouseId) {
        runs.suspend(warehouseId, clock.instant().plus(STALE), clock.instant());
        peers.refreshWarehouses();
    }

    /** Reads which warehouses are running, and empties the caches of those that have been suspended since last time. */
    public synchronized Map<Long, Run> refresh() {
        Map<Long, Run> before = running;
        Map<Long, Run> now = runs.open().stream().collect(Collectors.toUnmodifiableMap(Run::warehouseId, run -> run));
        before.forEach((id, old) -> {
            Run current = now.get(id);
            if (current == null || !current.resumed().equals(old.resumed())) {
                clearCache.accept(id);
            }
        });
        running = now;
        return now;
    }

    public Map<Long, PeerProtocol.Load> loads() {
        return queues.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, queue -> queue.getValue().load()));
    }

    /** Reports this node's activity, and suspends what is idle or has been dropped. Call it every {@link #TICK}. */
    public void tick() {
        Collection<Run> open = refresh().values();
        Catalog catalog = metadata.catalog();
        Instant now = clock.instant();
        if (open.stream().anyMatch(run -> run.seen().plus(RENEWAL).isBefore(now))) {
            runs.renew(now.minus(STALE), now);
        }
        for (Run run : open) {
            WarehouseSettings warehouse = new WarehouseSettings(catalog.get(run.warehouseId()));
            StatementQueue queue = queues.get(warehouse.id());
            if (queue != null) {
                queue.setLimit(warehouse.concurrency());
            }
            Instant used = queue != null && queue.load().running() > 0
                    ? now
                    : lastUsed.getOrDefault(warehouse.id(), Instant.EPOCH);
            // Other nodes report once a tick, so their latest use may not be in the store yet.
            Instant idleSince = now.minusSeconds(warehouse.autoSuspendSeconds()).minus(TICK);
            if (!warehouse.object().isLive()) {
                runs.suspend(warehouse.id(), now, now);
            } else if (warehouse.autoSuspendSeconds() > 0
                    && used.toEpochMilli() > run.active().toEpochMilli()) {
                runs.noteActive(warehouse.id(), used);
            } else if (warehouse.autoSuspendSeconds() > 0 && run.active().isBefore(idleSince)) {
                runs.suspend(warehouse.id(), idleSince, now);
            }
        }
        queues.keySet()
                .removeIf(id -> !catalog.byId(id).map(CatalogObject::isLive).orElse(true));
        lastUsed.keySet().retainAll(queues.keySet());
    }
}
