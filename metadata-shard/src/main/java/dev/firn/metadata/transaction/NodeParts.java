package dev.firn.metadata.transaction;

import dev.firn.columnar.store.ObjectStore;
import dev.firn.metadata.commit.Committer;
import dev.firn.metadata.history.QueryLog;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.table.TableClient;
import dev.firn.metadata.version.CatalogCache;
import java.time.Clock;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a node's snapshots and transactions share.
 *
 * @param unsettled transactions that have ended here without the store being told. The node keeps trying, and
 *     then tells each whether it had been committed
 */
public record NodeParts(
        MetadataStore store,
        ObjectStore objects,
        Clock clock,
        CatalogCache cache,
        QueryLog queries,
        NodeLease lease,
        Committer committer,
        TableClient tables,
        LockWaiter locks,
        Map<Long, Consumer<Boolean>> unsettled) {}
