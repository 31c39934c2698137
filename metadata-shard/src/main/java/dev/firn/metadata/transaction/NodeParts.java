package dev.firn.metadata.transaction;

import dev.firn.columnar.store.ObjectStore;
import dev.firn.metadata.commit.Committer;
import dev.firn.metadata.history.QueryLog;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.table.TableClient;
import dev.firn.metadata.version.CatalogCache;
import java.time.Clock;
import java.util.Set;

/**
 * What a node's snapshots and transactions share.
 *
 * @param unsettled transactions that have ended here without the store being told. The node keeps trying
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
        Set<Long> unsettled) {}
