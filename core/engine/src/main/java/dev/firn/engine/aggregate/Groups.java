package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.hash.GroupTable;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Keys with their aggregates' states: one worker's share of an aggregation, or one partition of it. */
final class Groups {
    private static final int CACHED_GROUPS = 100_000;

    /** An accumulator takes several cache lines, and the misses of one row do not overlap with the next's. */
    private static final int CACHED_GROUPS_OF_OBJECTS = 16_000;
    /** Accumulators that collect their rows come to lie on a page each, and the processor knows where this many pages are. */
    private static final int CACHED_PAGES = 2000;

    private static final int BYTES_OF_A_COLLECTION = 512;
    /** With fewer groups, a key is looked up about as quickly as it is compared with the one before. */
    private static final int MIN_GROUPS_FOR_RUNS = 4096;

    private final Grouping grouping;
    private final AggregateStates states;
    private final GroupTable table;

    private final KeyRuns runs;
    private int[] ids = {};
    /** Groups that were merged into another table; null when there are none. */
    private boolean @Nullable [] moved;

    Groups(Grouping grouping) {
        this.grouping = grouping;

        states = grouping.newStates();
        runs = new KeyRuns(Layout.lanes(grouping.keys()));
        table = new GroupTable(Layout.lanes(grouping.keys()));
        table.expectSearchesInOrder();
    }

    static Groups ofPartition(Grouping grouping) {
        Groups groups = new Groups(grouping);
        groups.table.expectScatteredKeys();
        return groups;
    }

    /** Forgets all groups but keeps their memory, which is in the processor's cache. */
    void clear() {
        table.clear();
        states.clear();
    }

    /** Saves growing in steps, for up to that many more groups. */
    void expectMore(int groups) {
        table.expect(size() + groups + Batch.MAX_ROWS);
        states.reserve(size() + groups);
    }

    int size() {
        return table.size();
    }

    AggregateStates states() {
        return states;
    }

    GroupTable.Cursor cursor() {
        return table.cursor();
    }

    long retainedBytes() {
        return table.retainedBytes() + states.retainedBytes();
    }

    /** Each key's group, made if need be. The array is reused. */
    int[] groupsOf(Batch keys) {
        ids = ids.length <= keys.size() ? new int[keys.size() + 1] : ids;
        // Without keys every row is in group 0, which the array says already.
        if (!grouping.keys().isEmpty() || table.size() == 0) {
            table.add(keys, ids);
            states.grow(table.size());
        }
        return ids;
    }

    void add(Batch keys, Batch rows) {
        Batch heads = table.size() < MIN_GROUPS_FOR_RUNS ? null : runs.firstOfEach(keys);
        ids = ids.length <= keys.size() ? new int[keys.size() + 1] : ids;
        groupsOf(heads == null ? keys : heads);
        if (heads != null) {
            runs.spread(ids, keys.size());
        }
        states.update(rows, ids);
    }

    /** Whether it has outgrown the processor's cache, and finds a key somewhere else in memory for most rows. */
    boolean missesCache(boolean gridMayServe) {
        if (!states.hasAccumulators()) {
            return looksUpMostRowsAmongMany() && (table.isHashed() || (table.jumpsAbout() && !gridMayServe));
        }
        boolean collect = states.accumulatorBytes() > (long) BYTES_OF_A_COLLECTION * table.size();
        return table.size() > (collect ? CACHED_PAGES : CACHED_GROUPS_OF_OBJECTS) && !runs.areUsual();
    }

    boolean looksUpMostRowsAmongMany() {
        return table.size() > CACHED_GROUPS && !runs.areUsual();
    }

    void allowMoving() {
        moved = new boolean[size()];
    }

    /** Merges those of a range of groups that {@code target} has too into it. Threads may take different ranges. */
    void moveShared(int from, int to, Groups target) {
        boolean[] flags = Objects.requireNonNull(moved);
        GroupTable.Cursor own = cursor();
        GroupTable.Cursor theirs = target.cursor();
        int[] found = new int[Math.min(to - from, Batch.MAX_ROWS)];
        forEachRun(from, to, (groups, count) -> {
            theirs.find(own.keys(groups, count), found);
            int shared = 0;
            for (int row = 0; row < count; row++) {
                flags[groups[row]] |= found[row] >= 0;
                groups[shared] = groups[row];
                found[shared] = found[row];
                shared += ~found[row] >>> 31;
            }
            target.states.merge(found, states, groups, shared);
        });
    }

    /** Pushes a range of groups as their keys and then their results. */
    void emit(int from, int to, Operator out) {
        GroupTable.Cursor cursor = cursor();
        List<VectorBuffer> results =
                Layout.lanes(grouping.calls()).stream().map(VectorBuffer::of).toList();
        forEachRun(from, to, (groups, count) -> {
            List<Vector> columns = new ArrayList<>(cursor.keys(groups, count).columns());
            for (int call = 0; call < results.size(); call++) {
                results.get(call).clear();
                states.results(call, groups, count, results.get(call));
                columns.add(results.get(call).view());
            }
            out.accept(new Batch(count, columns));
        });
    }

    /** Visits the groups in a range that have not moved, a batch at a time. */
    void forEachRun(int from, int to, ObjIntConsumer<int[]> action) {
        int[] groups = new int[Math.min(to - from, Batch.MAX_ROWS)];

        for (int next = from; next < to; ) {
            int count = 0;
            for (; next < to && count < groups.length; next++) {
                if (moved == null || !moved[next]) {
                    groups[count++] = next;
                }
            }
            if (count > 0) {
                action.accept(groups, count);
            }
        }
    }
}
