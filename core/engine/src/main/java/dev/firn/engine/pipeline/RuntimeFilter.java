package dev.firn.engine.pipeline;

import dev.firn.columnar.encoding.IntegerSet;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.vector.Vector;
import dev.firn.functions.expression.Expr.Column;
import org.jspecify.annotations.Nullable;

/**
 * What a join or a top-k has learnt about a column while the query runs. It only saves work: a scan may apply it to
 * partitions, blocks and rows, or not at all. All workers share it, and it may grow stricter.
 */
public interface RuntimeFilter {
    /** False only when no value within the bounds is wanted. */
    boolean mightMatch(Bounds bounds);

    /** Whether it can reject a row at present. If not, a scan need not read the column for it. */
    boolean filtersRows();

    /** Writes the rows that may be wanted to {@code rowsOut}, ascending, and gives their number. */
    int select(Vector values, int[] rowsOut);

    /** The same test as a set of longs, or of floats' ordered bits, which a scan can apply without widening its values. */
    default @Nullable IntegerSet asSet() {
        return null;
    }

    /** Whether NULL passes beside {@link #asSet the set}. */
    default boolean wantsNulls() {
        return false;
    }

    /** Whether the largest values make it strict soonest, and the order of the rows does not matter. */
    default boolean wantsLargestFirst() {
        return false;
    }

    /** A filter and the column that it is about. */
    record OnColumn(Column column, RuntimeFilter filter) {}
}
