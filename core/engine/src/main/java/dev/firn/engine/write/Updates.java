package dev.firn.engine.write;

import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.scan.NewValues;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** New values for some rows of a partition, at most one set for a row, in the order of the rows. */
final class Updates {
    private final Batch changes;
    private final int[] rows;

    /** For each of {@code rows}, where its values are in {@code changes}. */
    private final int[] sources;

    /** Takes the first update of each row that is in {@code wanted}, and removes that row from it. */
    Updates(List<ChangeLog.Entry> entries, List<Lane> lanes, BitSet wanted) {
        BatchBuffer buffer = new BatchBuffer(lanes);
        buffer.reserve(entries.stream().mapToInt(ChangeLog.Entry::count).sum());
        entries.forEach(entry -> buffer.append(entry.rows().get()));
        changes = buffer.view();
        long[] ids = ChangeWriter.longs(changes, ChangeWriter.ROW_ID_COLUMN);
        long[] keys = new long[changes.size()];
        int count = 0;
        for (int source = 0; source < keys.length; source++) {
            if (wanted.get((int) ids[source])) {
                wanted.clear((int) ids[source]);
                keys[count++] = (ids[source] << 32) | source;
            }
        }
        Arrays.sort(keys, 0, count);
        rows = new int[count];
        sources = new int[count];
        for (int index = 0; index < count; index++) {
            rows[index] = (int) (keys[index] >>> 32);
            sources[index] = (int) keys[index];
        }
    }

    /** The number of updates to earlier rows. */
    int indexOf(int row) {
        int found = Arrays.binarySearch(rows, row);
        return found >= 0 ? found : -found - 1;
    }

    /** The rows of those updates, counted from {@code firstRow}. */
    int[] rows(int from, int to, int firstRow) {
        int[] withinBlock = new int[to - from];
        for (int index = 0; index < withinBlock.length; index++) {
            withinBlock[index] = rows[from + index] - firstRow;
        }
        return withinBlock;
    }

    /** What the updates give to a block of one of the updated columns. */
    NewValues inBlock(int updatedColumn, Directory base, int block) {
        int from = indexOf(base.firstRow(block));
        int to = indexOf(base.firstRow(block + 1));
        return new NewValues(rows(from, to, base.firstRow(block)), values(updatedColumn, from, to));
    }

    boolean touch(Directory base, int block) {
        return indexOf(base.firstRow(block)) < indexOf(base.firstRow(block + 1));
    }

    /** What those updates give to one of the updated columns. */
    Vector values(int updatedColumn, int from, int to) {
        Vector all = changes.column(ChangeWriter.FIRST_VALUE_COLUMN + updatedColumn);
        VectorBuffer buffer = VectorBuffer.of(all.lane());
        buffer.gather(all, sources, from, to - from);
        return buffer.view();
    }
}
