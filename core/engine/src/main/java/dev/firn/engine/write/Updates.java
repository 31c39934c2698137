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
    Updates(List<ChangeLog.Entry> entries, List<Lane> lanes, BitSet wanted, int partitionRows) {
        BatchBuffer buffer = new BatchBuffer(lanes);
        buffer.reserve(entries.stream().mapToInt(ChangeLog.Entry::count).sum());
        entries.forEach(entry -> buffer.append(entry.rows().get()));
        changes = buffer.view();
        long[] ids = ChangeWriter.longs(changes, ChangeWriter.ROW_ID_COLUMN);
        long[] taken = new long[Math.ceilDiv(partitionRows, Long.SIZE)];
        for (int source = 0; source < changes.size(); source++) {
            int row = (int) ids[source];
            taken[row >>> 6] |= (wanted.get(row) ? 1L : 0L) << row;
        }
        wanted.andNot(BitSet.valueOf(taken));

        // A row's place is the number of bits before its own, which spares a sort.
        int[] before = new int[taken.length + 1];
        for (int word = 0; word < taken.length; word++) {
            before[word + 1] = before[word] + Long.bitCount(taken[word]);
        }
        rows = new int[before[taken.length]];
        sources = new int[rows.length];
        for (int source = changes.size() - 1; source >= 0; source--) {
            int row = (int) ids[source];
            if (((taken[row >>> 6] >>> row) & 1) != 0) {
                int place = before[row >>> 6] + Long.bitCount(taken[row >>> 6] & ~(-1L << row));
                rows[place] = row;
                sources[place] = source;
            }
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
