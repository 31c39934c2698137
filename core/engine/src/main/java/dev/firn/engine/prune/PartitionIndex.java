package dev.firn.engine.prune;

import dev.firn.columnar.stats.Bounds;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.range.RangeAnalysis;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The column bounds of a table's partitions, each in a numbered slot. Pruning may keep a partition that has no matching
 * row, and never drops one that has. It tries whole groups of neighbours first, so that a selective filter on a table
 * in any useful order costs the logarithm of the partition count.
 *
 * <p>Slots are only ever added: the owner knows which are visible, and builds a new index when many are not. Not safe
 * for use by several threads.
 */
public final class PartitionIndex {
    private final Map<Integer, BoundsColumn> columns = new HashMap<>();
    private int size;

    public int size() {
        return size;
    }

    /** Adds a partition and gives its slot. Nothing is assumed about a field that it does not list. */
    public int add(Map<Integer, Bounds> boundsByField) {
        boundsByField.keySet().forEach(field -> columns.computeIfAbsent(field, _ -> unknownSoFar()));
        columns.forEach((field, column) -> column.add(boundsByField.getOrDefault(field, Bounds.UNKNOWN)));
        return size++;
    }

    private BoundsColumn unknownSoFar() {
        BoundsColumn column = new BoundsColumn();
        while (column.size() < size) {
            column.add(Bounds.UNKNOWN);
        }
        return column;
    }

    /**
     * The slots, in order, whose partitions might hold a row that passes the filter.
     *
     * @param fieldOfColumn the field that each of the filter's column ids stands for
     */
    public int[] prune(Expr filter, IntUnaryOperator fieldOfColumn) {
        IntStream.Builder kept = IntStream.builder();
        int top = 0;
        while (top < BoundsColumn.LEVELS - 1 && size > span(top)) {
            top++;
        }
        search(filter, fieldOfColumn, top, 0, size, kept);
        return kept.build().toArray();
    }

    private void search(Expr filter, IntUnaryOperator fieldOfColumn, int level, int from, int to, IntConsumer kept) {
        for (int start = from; start < to; start += span(level)) {
            int index = start / span(level);
            int end = Math.min(to, start + span(level));
            RangeAnalysis analysis = new RangeAnalysis(id -> bounds(fieldOfColumn.applyAsInt(id), level, index));
            if (!analysis.mightBeTrue(filter)) {
                continue;
            }
            if (level == 0 || analysis.isAlwaysTrue(filter)) {
                IntStream.range(start, end).forEach(kept);
            } else {
                search(filter, fieldOfColumn, level - 1, start, end, kept);
            }
        }
    }

    private Bounds bounds(int field, int level, int index) {
        BoundsColumn column = columns.get(field);
        return column == null ? Bounds.UNKNOWN : column.get(level, index);
    }

    private static int span(int level) {
        return 1 << (BoundsColumn.GROUP_BITS * level);
    }
}
