package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import org.jspecify.annotations.Nullable;

/** Byte strings end to end: row {@code i} runs from {@code offsets[i]} to {@code offsets[i + 1]}, NULL rows too. */
public record BytesVector(int size, byte[] data, int[] offsets, boolean @Nullable [] nulls) implements Vector {

    @Override
    public Lane lane() {
        return Lane.BYTES;
    }

    @Override
    public Bytes valueAt(int row) {
        int start = offsets[row];
        return new Bytes(data, start, offsets[row + 1] - start);
    }

    /** If these are too large for the cache, has the misses of the listed rows under way at once. Any number will do. */
    void prefetch(int[] rows, int from, int to) {
        if (offsets[size] - offsets[0] < Batch.CACHED_TEXT_BYTES) {
            return;
        }
        long sum = 0;
        for (int index = from; index < to; index++) {
            sum += offsets[Math.clamp(rows[index], 0, size)];
        }
        for (int index = from; index < to; index++) {
            // Even a short value often lies across two cache lines.
            int row = Math.clamp(rows[index], 0, size - 1);
            sum += data[Math.min(offsets[row], data.length - 1)] + data[Math.max(offsets[row + 1] - 1, 0)];
        }
        Prefetch.keep(sum);
    }

    long lengthOf(int[] rows, int from, int count) {
        long length = 0;
        for (int index = from; index < from + count; index++) {
            length += offsets[rows[index] + 1] - offsets[rows[index]];
        }
        return length;
    }

    /** Where the bytes of a text vector lie: in its dictionary, or in itself. See {@link DictionaryVector#codesOf}. */
    public static BytesVector entriesOf(Vector text) {
        return text instanceof DictionaryVector coded ? coded.dictionary() : (BytesVector) text;
    }
}
