package dev.firn.sql.statistics;

import dev.firn.columnar.stats.Bounds;

/**
 * What is known about one column of a relation.
 *
 * @param bounds must hold for every row: answers depend on them
 * @param distinct an estimate, or 0 when there is none
 * @param exact {@code nulls} is the true count, and both bounds are values that some row has. Deleted rows and
 *     shortened text make it false.
 * @param unique true only if no row is NULL and no value repeats: answers depend on it
 */
public record ColumnStatistics(Bounds bounds, long nulls, long distinct, boolean exact, boolean unique) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(Bounds.UNKNOWN, 0, 0, false, false);
}
