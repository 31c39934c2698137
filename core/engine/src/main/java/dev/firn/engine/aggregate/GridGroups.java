package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.engine.compile.Grid;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * For keys that are all dictionary codes or integers from small ranges. Each key is an axis of a grid, and a row's
 * cell is its group here, so no key is looked up. These groups move to the worker's table when an axis changes.
 */
final class GridGroups {
    /** Keeps the states in the processor's cache. */
    private static final int MAX_SLOTS = 1 << 19;

    /** Once the table has outgrown the cache too, a row misses it once here, and there twice. */
    private static final int MAX_UNCACHED_SLOTS = 1 << 22;
    /** But a state that spans cache lines misses it several times, which soon costs more than splitting the rows. */
    private static final int MAX_UNCACHED_SLOTS_OF_WIDE_STATES = 1 << 20;

    private static final int SLOTS_PER_CACHE_LINE = 8;

    /** Every cell would get accumulators, whether or not it has rows. */
    private static final int MAX_CELLS_WITH_ACCUMULATORS = 1024;

    /** A grid is begun once its axes have held for a row for every so many slots, which pays for visiting them all. */
    private static final int SLOTS_PER_ROW = 4;

    private final Grouping grouping;
    private final Groups table;
    private final Grid grid;
    private final LongPredicate hasRoomFor;
    private @Nullable AggregateStates states;
    private int cells;
    private long rowsOnTheseAxes;

    /** {@code hasRoomFor} says whether the grid may take that many bytes. */
    GridGroups(Grouping grouping, Groups table, LongPredicate hasRoomFor) {
        this.grouping = grouping;
        this.table = table;
        grid = new Grid(grouping.keys().size());
        this.hasRoomFor = hasRoomFor;
    }

    /** Takes the rows if their keys suit. */
    boolean tryAdd(Batch keys, Batch rows) {
        if (grouping.keys().isEmpty() || !Grid.suits(keys)) {
            return false;
        } else if (!grid.covers(keys)) {
            flush();
            grid.extendTo(keys);
            rowsOnTheseAxes = 0;
        }
        int count = grid.cellCount();
        boolean suits = count == cells || pays(count);
        rowsOnTheseAxes += keys.size();
        if (suits) {
            states = states == null ? grouping.newStates() : states;
            cells = count;
            states.grow(cells);
            states.update(rows, grid.locate(keys));
        }
        return suits;
    }

    /** Whether the keys so far would fit a grid, given enough rows. */
    boolean mayServe() {
        return (long) grid.cellCount() * table.states().slotsPerGroup() <= maxUncachedSlots();
    }

    private int maxUncachedSlots() {
        return table.states().slotsPerGroup() < SLOTS_PER_CACHE_LINE
                ? MAX_UNCACHED_SLOTS
                : MAX_UNCACHED_SLOTS_OF_WIDE_STATES;
    }

    private boolean pays(long cellCount) {
        long slots = cellCount * table.states().slotsPerGroup();
        if (rowsOnTheseAxes * SLOTS_PER_ROW < slots) {
            return false;
        } else if (table.states().hasAccumulators()) {
            return cellCount <= MAX_CELLS_WITH_ACCUMULATORS && rowsOnTheseAxes >= 2 * cellCount;
        }
        return slots <= MAX_SLOTS
                || (slots <= maxUncachedSlots()
                        && table.looksUpMostRowsAmongMany()
                        && hasRoomFor.test(Long.BYTES * slots));
    }

    void flush() {
        AggregateStates own = states;
        if (own == null || cells == 0) {
            return;
        }
        if (cells > 2 * table.size() + Batch.MAX_ROWS) {
            table.expectMore(
                    (int) IntStream.range(0, cells).filter(own::hasRows).count());
        }
        int[] used = new int[Math.min(cells, Batch.MAX_ROWS)];
        for (int cell = 0; cell < cells; ) {
            int count = 0;
            for (; cell < cells && count < used.length; cell++) {
                used[count] = cell;
                count += own.hasRows(cell) ? 1 : 0;
            }
            if (count > 0) {
                table.states().merge(table.groupsOf(grid.valuesAt(used, count)), own, used, count);
            }
        }
        own.clear();
        cells = 0;
    }

    long retainedBytes() {
        return states == null ? 0 : states.retainedBytes();
    }
}
