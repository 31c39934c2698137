package dev.firn.metadata.backup;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.MetadataStore;
import java.time.Clock;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A lease that keeps purge from condemning any file, for as long as it is open. */
final class PurgeHold implements AutoCloseable {
    private final NodeLease lease;
    private final long leaseId;
    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());

    PurgeHold(MetadataStore store, Clock clock, String purpose) {
        lease = new NodeLease(store, clock, purpose + " " + UUID.randomUUID());
        var _ = lease.pin(0);
        leaseId = NodeLease.leaseOf(lease.newId());
        lease.renew();
        var _ = renewals.scheduleWithFixedDelay(this::renew, 1, 1, TimeUnit.SECONDS);
    }

    private void renew() {
        try {
            lease.renew();
        } catch (FirnException _) {
            // The next try may succeed, and if none does in time, requireUnbroken says so.
        }
    }

    void requireUnbroken(MetadataStore store) {
        if (!store.read(NodeLease::held).contains(leaseId)) {
            throw ErrorCode.STORAGE_FAILURE.error(
                    "The metadata store was out of reach for too long, so files may have been purged meanwhile. Run it again.");
        }
    }

    @Override
    public void close() {
        renewals.close();
        lease.release();
    }
}
