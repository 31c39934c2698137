package dev.firn.warehouse.fragment;

import dev.firn.columnar.stats.Bounds;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.statistics.SourceStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.pekko.actor.Address;

/**
 * Where a fragment may run.
 *
 * @param nodes the warehouse's nodes, which need not include this one; none for work that stays here
 * @param statistics by the source number of a scan
 * @param eager spreads even the smallest query, to test the exchanges
 */
public record Placement(
        List<Address> nodes, IntFunction<SourceStatistics> statistics, PartitionBounds bounds, boolean eager) {
    /** Asks the metadata. */
    @FunctionalInterface
    public interface PartitionBounds {
        /** A column's bounds by the key of each partition's base file, as far as they are known. */
        Map<String, Bounds> of(Scan scan, int field);
    }
}
