package dev.firn.engine.prune;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.RealBuffer;
import dev.firn.columnar.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column's bounds in each of a row of partitions, held as vectors, with summaries of groups and of their groups. */
final class BoundsColumn {
    /** A group holds two to this power of the level below. */
    static final int GROUP_BITS = 4;

    static final int LEVELS = 6;

    /** Each partition's min and then its max. Made at the first known value, which tells the lane. */
    private @Nullable VectorBuffer extremes;

    private int size;
    private final BitSet mayHaveValue = new BitSet();
    private final BitSet mayHaveNull = new BitSet();
    /** The summaries from level 1 up. Level 0 is the partitions themselves. */
    private final List<List<Bounds>> summaries = new ArrayList<>();

    BoundsColumn() {
        for (int level = 1; level < LEVELS; level++) {
            summaries.add(new ArrayList<>());
        }
    }

    int size() {
        return size;
    }

    void add(Bounds bounds) {
        int slot = size++;
        putExtreme(2 * slot, bounds.min());
        putExtreme(2 * slot + 1, bounds.max());
        mayHaveValue.set(slot, bounds.mayHaveValue());
        mayHaveNull.set(slot, bounds.mayHaveNull());
        for (int level = 1; level < LEVELS; level++) {
            List<Bounds> groups = summaries.get(level - 1);
            int group = slot >> (GROUP_BITS * level);
            if (group == groups.size()) {
                groups.add(bounds);
            } else {
                groups.set(group, groups.get(group).union(bounds));
            }
        }
    }

    Bounds get(int level, int index) {
        if (level > 0) {
            return summaries.get(level - 1).get(index);
        }
        return new Bounds(extreme(2 * index), extreme(2 * index + 1), mayHaveValue.get(index), mayHaveNull.get(index));
    }

    private void putExtreme(int position, @Nullable Value value) {
        if (value == null) {
            return;
        }
        if (extremes == null) {
            extremes = switch (value) {
                case Int128 _ -> new IntegerBuffer();
                case Real _ -> new RealBuffer();
                case Bytes _ -> new BytesBuffer();
            };
        }
        while (extremes.size() < position) {
            extremes.appendNull();
        }
        extremes.append(value);
    }

    private @Nullable Value extreme(int position) {
        return extremes == null || position >= extremes.size()
                ? null
                : extremes.view().get(position);
    }
}
