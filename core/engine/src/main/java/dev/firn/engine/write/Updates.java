package dev.firn.engine.write;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** What those updates give to one of the updated columns. */
    Vector values(int updatedColumn, int from, int to) {
        Vector all = changes.column(ChangeWriter.FIRST_VALUE_COLUMN + updatedColumn);
        VectorBuffer buffer = VectorBuffer.of(all.lane());
        buffer.gather(all, sources, from, to - from);
        return buffer.view();
    }

    /** {@code old} with {@code values} in the listed rows. It may change the arrays of {@code old}. */
    static Vector patch(Vector old, int[] rows, Vector values) {
        if (rows.length == 0) {
            return old;
        }
        return switch (old) {
            case LongVector longs when values instanceof LongVector changed -> patchLongs(longs, rows, changed);
            case DictionaryVector coded -> patchCodes(coded, rows, values);
            default -> patchValues(old, rows, values);
        };
    }

    private static Vector patchLongs(LongVector old, int[] rows, LongVector values) {
        for (int index = 0; index < rows.length; index++) {
            old.values()[rows[index]] = values.values()[index];
        }
        return new LongVector(
                old.size(),
                old.values(),
                patchNulls(old, rows, values),
                Math.min(old.min(), values.min()),
                Math.max(old.max(), values.max()));
    }

    private static boolean @Nullable [] patchNulls(Vector old, int[] rows, Vector values) {
        if (old.nulls() == null && values.nulls() == null) {
            return null;
        }
        boolean[] nulls = old.nulls() == null ? new boolean[old.size()] : Arrays.copyOf(old.nulls(), old.size());
        for (int index = 0; index < rows.length; index++) {
            nulls[rows[index]] = values.isNull(index);
        }
        return nulls;
    }

    private static Vector patchValues(Vector old, int[] rows, Vector values) {
        VectorBuffer both = VectorBuffer.of(old.lane());
        both.reserve(old.size() + rows.length);
        both.append(old, 0, old.size());
        both.append(values, 0, rows.length);
        int[] picks = new int[old.size()];
        Arrays.setAll(picks, row -> row);
        for (int index = 0; index < rows.length; index++) {
            picks[rows[index]] = old.size() + index;
        }
        VectorBuffer patched = VectorBuffer.of(old.lane());
        patched.gather(both.view(), picks, 0, picks.length);
        return patched.view();
    }

    /** Adds the new values to the dictionary, so that the other rows need not be spelled out. */
    private static Vector patchCodes(DictionaryVector old, int[] rows, Vector values) {
        BytesBuffer entries = new BytesBuffer();
        entries.append(old.dictionary(), 0, old.dictionary().size());
        Value previous = null;
        for (int index = 0; index < rows.length; index++) {
            Value value = values.get(index);
            if (value != null && !value.equals(previous)) {
                entries.append(value);
                previous = value;
            }
            old.codes()[rows[index]] = entries.size() - 1;
        }
        return new DictionaryVector(
                old.size(), old.codes(), patchNulls(old, rows, values), (BytesVector) entries.view());
    }
}
