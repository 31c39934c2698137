package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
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
    private final Grouping grouping;
    private final AggregateStates states;
    private GroupTable table;
    private int[] ids = {};
    /** Groups that were merged into another table; null when there are none. */
    private boolean @Nullable [] moved;

    Groups(Grouping grouping) {
        this.grouping = grouping;
        states = new AggregateStates(grouping.input(), grouping.calls());
        table = new GroupTable(Layout.lanes(grouping.keys()));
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
        ids = ids.length < keys.size() ? new int[keys.size()] : ids;
        // Without keys every row is in group 0, which the array says already.
        if (!grouping.keys().isEmpty() || table.size() == 0) {
            table.add(keys, ids);
            states.grow(table.size());
        }
        return ids;
    }

    void add(Batch keys, Batch rows) {
        states.update(rows, groupsOf(keys));
    }

    /** Pushes every group as its keys and then its slots, and forgets them all. */
    void dumpPartials(Operator out) {
        GroupTable.Cursor cursor = cursor();
        int width = states.slotsPerGroup();
        forEachRun(0, size(), (groups, count) -> {
            List<Vector> columns = new ArrayList<>(cursor.keys(groups, count).columns());
            for (int slot = 0; slot < width; slot++) {
                long[] values = new long[count];
                for (int row = 0; row < count; row++) {
                    values[row] = states.slots[groups[row] * width + slot];
                }
                columns.add(LongVector.measure(count, values, null));
            }
            // The buffers on the way to disk must not keep this table's strings alive.
            out.accept(flattened(new Batch(count, columns)));
        });
        clear();
    }

    void clear() {
        table = new GroupTable(Layout.lanes(grouping.keys()));
        states.clear();
    }

    static Batch flattened(Batch batch) {
        return new Batch(
                batch.size(), batch.columns().stream().map(Groups::flattened).toList());
    }

    private static Vector flattened(Vector vector) {
        if (!(vector instanceof DictionaryVector)) {
            return vector;
        }
        BytesBuffer flat = new BytesBuffer();
        flat.append(vector, 0, vector.size());
        flat.flatten();
        return flat.view();
    }

    void addPartials(Batch partials) {
        int keyCount = grouping.keys().size();
        int[] groups = groupsOf(new Batch(partials.size(), partials.columns().subList(0, keyCount)));
        long[] slots = new long[states.slotsPerGroup()];
        for (int row = 0; row < partials.size(); row++) {
            for (int slot = 0; slot < slots.length; slot++) {
                slots[slot] = ((LongVector) partials.column(keyCount + slot)).values()[row];
            }
            states.mergeSlots(groups[row], slots, 0);
        }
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
            for (int row = 0; row < count; row++) {
                if (found[row] >= 0) {
                    target.states.merge(found[row], states, groups[row]);
                    flags[groups[row]] = true;
                }
            }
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
