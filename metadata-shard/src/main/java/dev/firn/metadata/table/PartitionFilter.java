package dev.firn.metadata.table;

import dev.firn.columnar.partition.StoredColumn;
import dev.firn.functions.expression.Expr;
import java.util.Map;

/**
 * A scan's filter.
 *
 * @param columns the table's column for each column id in the condition. Nothing is assumed about one left out
 */
public record PartitionFilter(Expr condition, Map<Integer, StoredColumn> columns) {
    public static final PartitionFilter ALL = new PartitionFilter(Expr.TRUE, Map.of());

    private static final int NO_FIELD = Integer.MIN_VALUE;

    int fieldOf(int columnId) {
        StoredColumn column = columns.get(columnId);
        return column == null ? NO_FIELD : column.field();
    }
}
