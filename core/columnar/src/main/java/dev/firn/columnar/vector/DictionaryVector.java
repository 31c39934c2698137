package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Byte strings as codes into a dictionary. The dictionary has no NULL and, unlike the codes, never changes, so work
 * on it can be cached by its identity. It may hold entries that no row uses, or the same entry twice.
 */
public record DictionaryVector(int size, int[] codes, boolean @Nullable [] nulls, BytesVector dictionary)
        implements Vector {
    private static final int CACHED_BYTES = 1 << 20;

    /** Each row as an entry of its own, so that gathering rows copies no bytes. The rows must never change. */
    public static DictionaryVector of(BytesVector rows) {
        return new DictionaryVector(
                rows.size(),
                IntStream.range(0, rows.size()).toArray(),
                rows.nulls(),
                new BytesVector(rows.size(), rows.data(), rows.offsets(), null));
    }

    @Override
    public Lane lane() {
        return Lane.BYTES;
    }

    @Override
    public Bytes valueAt(int row) {
        return dictionary.valueAt(codes[row]);
    }

    /** Before the entries of a large dictionary are read one by one, has all their cache misses under way at once. */
    public void prefetch() {
        int[] offsets = dictionary.offsets();
        byte[] data = dictionary.data();
        if (data.length < CACHED_BYTES || size > Batch.MAX_ROWS) {
            return;
        }
        // A NULL row's code may be anything.
        int lastCode = dictionary.size();
        long sum = 0;
        for (int row = 0; row < size; row++) {
            sum += offsets[Math.clamp(codes[row], 0, lastCode)];
        }
        for (int row = 0; row < size; row++) {
            sum += data[Math.min(offsets[Math.clamp(codes[row], 0, lastCode)], data.length - 1)];
        }
        Prefetch.keep(sum);
    }

    /** The same rows in arrays of their own, without the dictionary. */
    public BytesVector spellOut() {
        BytesBuffer buffer = new BytesBuffer();
        buffer.append(this, 0, size);
        buffer.flatten();
        return (BytesVector) buffer.view();
    }
}
