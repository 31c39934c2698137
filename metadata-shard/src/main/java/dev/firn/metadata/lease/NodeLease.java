package dev.firn.metadata.lease;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.version.Head;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * This node's lease. What the node has in flight carries its id, and is given up for lost once it is revoked. A lease
 * is HELD, then REVOKED, then ENDED once its locks and temporary objects are gone, and SWEPT once its orphans are.
 */
public final class NodeLease {
    public static final Duration LIFETIME = Duration.ofSeconds(12);
    /** What the keys of all partition files begin with. */
    public static final String FILES = "data/";

    /** A lease's id fills the upper bits of the ids given out under it, so that they need no visit to the store. */
    private static final int SERIAL_BITS = 40;

    /** Holds back the deletion of what a running statement may read. */
    public final class Pin implements AutoCloseable {
        private volatile long commit;

        private Pin(long commit) {
            this.commit = commit;
        }

        /** Reaches further back, within the write that found that commit readable. */
        public void extendTo(Sql sql, long earlier) {
            commit = Math.min(commit, earlier);
            sql.update(
                    "UPDATE leases SET oldest_snapshot = ? WHERE id = ? AND oldest_snapshot > ?", earlier, id, earlier);
        }

        @Override
        public void close() {
            pins.remove(this);
        }
    }

    private final MetadataStore store;
    private final Clock clock;
    private final String holder;
    private final Set<Pin> pins = ConcurrentHashMap.newKeySet();
    private final AtomicLong serial = new AtomicLong();
    private volatile long id;

    /** Takes a lease, and revokes any that an earlier run under the same name left behind. */
    public NodeLease(MetadataStore store, Clock clock, String holder) {
        this.store = store;
        this.clock = clock;
        this.holder = holder;
        this.id = store.write(this::acquire);
    }

    /** A number that no node gives out twice. */
    public long newId() {
        return id << SERIAL_BITS | serial.incrementAndGet();
    }

    /** The lease under which {@link #newId} gave that number. */
    public static long leaseOf(long id) {
        return id >>> SERIAL_BITS;
    }

    public String newFileKey() {
        return filePrefix(id) + serial.incrementAndGet();
    }

    public static String filePrefix(long leaseId) {
        return FILES + leaseId + "/";
    }

    /** Pins that commit and all later ones. */
    public Pin pin(long commit) {
        Pin pin = new Pin(commit);
        pins.add(pin);
        return pin;
    }

    /**
     * Extends the lease, or takes a new one if it was revoked, and revokes those of others that have run out. A node
     * that is late itself revokes none: the store may have been away for everyone.
     */
    public void renew() {
        id = store.write(sql -> {
            Instant now = clock.instant();
            Optional<Long> expiry = sql.number("SELECT expires_at FROM leases WHERE id = ? AND state = 'HELD'", id);
            if (expiry.isEmpty()) {
                return acquire(sql);
            }
            if (expiry.get() > Sql.micros(now.plus(LIFETIME.dividedBy(2)))) {
                sql.update("UPDATE leases SET state = 'REVOKED' WHERE state = 'HELD' AND expires_at < ?", now);
            }
            sql.update(
                    "UPDATE leases SET expires_at = ?, oldest_snapshot = ? WHERE id = ?",
                    now.plus(LIFETIME),
                    oldestSnapshot(sql),
                    id);
            return id;
        });
    }

    public void release() {
        store.write(sql -> sql.update("UPDATE leases SET state = 'REVOKED' WHERE state = 'HELD' AND id = ?", id));
    }

    public static void requireHeld(Sql sql, long leaseId) {
        if (sql.number("SELECT id FROM leases WHERE id = ? AND state = 'HELD'", leaseId)
                .isEmpty()) {
            throw lost();
        }
    }

    /** The lease under which {@link #newFileKey} gave that key. */
    public static long leaseOf(String fileKey) {
        return Long.parseLong(fileKey, FILES.length(), fileKey.lastIndexOf('/'), 10);
    }

    /** No statement or backup anywhere reads a commit before this one, nor will, unless Time Travel allows it. */
    public static long oldestOfAll(Sql sql) {
        return sql.number("SELECT COALESCE(MIN(oldest_snapshot), 0) FROM leases WHERE state = 'HELD'")
                .orElseThrow();
    }

    public static Set<Long> held(Sql sql) {
        return Set.copyOf(sql.list("SELECT id FROM leases WHERE state = 'HELD'", row -> row.getLong(1)));
    }

    /** The leases that may have files that no commit names: those that are held, and those that await their sweep. */
    public static Set<Long> unswept(Sql sql) {
        return Set.copyOf(sql.list("SELECT id FROM leases WHERE state <> 'SWEPT'", row -> row.getLong(1)));
    }

    /** Smaller ids were given out under leases that are no longer held. */
    public static long firstLivingId(Sql sql) {
        return held(sql).stream().min(Long::compare).orElse(0L) << SERIAL_BITS;
    }

    /** The leases to sweep: those that have just ended, and for a last time those that ran out before that time. */
    public static List<Long> toSweep(Sql sql, Instant longAgo) {
        return sql.list(
                "SELECT id FROM leases WHERE state = 'ENDED' OR (state = 'SWEPT' AND expires_at < ?)",
                row -> row.getLong(1),
                longAgo);
    }

    public static int swept(Sql sql, long leaseId, Instant longAgo) {
        return sql.update("DELETE FROM leases WHERE id = ? AND expires_at < ?", leaseId, longAgo)
                + sql.update("UPDATE leases SET state = 'SWEPT' WHERE id = ?", leaseId);
    }

    private static FirnException lost() {
        return ErrorCode.TRANSACTION_ABORTED.error(
                "The transaction was rolled back, because its node was out of touch with the metadata store for too long.");
    }

    public static List<Long> revoked(Sql sql) {
        return sql.list("SELECT id FROM leases WHERE state = 'REVOKED'", row -> row.getLong(1));
    }

    /** Removes the locks and open transactions of a revoked lease. */
    public static void end(Sql sql, long leaseId) {
        sql.update("DELETE FROM table_locks WHERE lease_id = ?", leaseId);
        sql.update("DELETE FROM open_transactions WHERE lease_id = ?", leaseId);
        sql.update("UPDATE leases SET state = 'ENDED' WHERE id = ?", leaseId);
    }

    private long acquire(Sql sql) {
        sql.update("UPDATE leases SET state = 'REVOKED' WHERE state = 'HELD' AND holder = ?", holder);
        sql.update("UPDATE counter SET last_lease = last_lease + 1");
        long newId = sql.number("SELECT last_lease FROM counter").orElseThrow();
        sql.update(
                "INSERT INTO leases VALUES (?, ?, ?, ?, 'HELD')",
                newId,
                holder,
                clock.instant().plus(LIFETIME),
                oldestSnapshot(sql));
        return newId;
    }

    private long oldestSnapshot(Sql sql) {
        return pins.stream().mapToLong(pin -> pin.commit).reduce(Head.read(sql).commit(), Math::min);
    }
}
