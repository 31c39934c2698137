package dev.firn.sql.rewrite.distribute;

import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Zones;
import java.util.Optional;

/** Knows which columns rise from partition to partition, as ids, times and clustering keys do. */
@FunctionalInterface
public interface KeyOrders {
    /** If the scan's partitions follow that integer column, zones that give each worker an equal part of them. */
    Optional<Zones> zones(Scan scan, int field);
}
