package dev.firn.warehouse.fragment;

import dev.firn.columnar.partition.StoredColumn;
import dev.firn.sql.plan.Plan;
import java.util.List;
import java.util.Map;

/**
 * A plan, with all that a compute node needs to run it but the lists of partitions.
 *
 * @param warehouseId whose cache it uses; 0 for work that needs no warehouse
 * @param tables the columns of each stored table, by the source number of its scan. Any other scan reads a feed
 */
public record Fragment(
        long warehouseId,
        Plan plan,
        Map<Integer, List<StoredColumn>> tables,
        Output output,
        boolean prunes,
        boolean forcesSpilling) {
    public Fragment withPlan(Plan other) {
        return new Fragment(warehouseId, other, tables, output, prunes, forcesSpilling);
    }
}
