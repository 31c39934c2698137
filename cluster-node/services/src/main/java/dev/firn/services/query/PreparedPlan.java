package dev.firn.services.query;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.engine.pipeline.Source;
import dev.firn.sql.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * An optimised plan whose scans have been pruned. The maps go by the source number of a scan.
 *
 * @param partitionsTotal how many partitions there were before pruning
 */
public record PreparedPlan(
        Plan plan,
        Map<Integer, List<StoredColumn>> tables,
        Map<Integer, List<PartitionVersion>> partitions,
        Map<Integer, Long> partitionsTotal,
        Map<Integer, Supplier<Source>> feeds) {}
