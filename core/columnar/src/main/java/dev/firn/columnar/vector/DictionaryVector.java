package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Byte strings as codes into a dictionary. The dictionary has no NULL and, unlike the codes, never changes, so work
 * on it can be cached by its identity. It may hold the same entry twice, and entries that no row uses: an empty one, too, whatever the type.
 */
public record DictionaryVector(int size, int[] codes, boolean @Nullable [] nulls, BytesVector dictionary)
        implements Vector {
    /** Each row as an entry of its own, so that gathering rows copies no bytes. The rows must never change. */
    public static DictionaryVector of(BytesVector rows) {
        int[] codes = new int[rows.size()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = row;
        }
        return new DictionaryVector(
                rows.size(), codes, rows.nulls(), new BytesVector(rows.size(), rows.data(), rows.offsets(), null));
    }

    @Override
    public Lane lane() {
        return Lane.BYTES;
    }

    @Override
    public Bytes valueAt(int row) {
        return dictionary.valueAt(codes[row]);
    }

    /** For before the rows are read one by one. */
    public void prefetch() {
        if (size <= Batch.MAX_ROWS) {
            dictionary.prefetch(codes, 0, size);
        }
    }

    /** What {@link #spellOut} would give, exactly. */
    public long spelledOutBytes() {
        int[] offsets = dictionary.offsets();
        long bytes = 4L * size;
        for (int row = 0; row < size; row++) {
            bytes += nulls != null && nulls[row] ? 0 : offsets[codes[row] + 1] - offsets[codes[row]];
        }
        return bytes;
    }

    /** The same rows in arrays of their own, without the dictionary. */
    public BytesVector spellOut() {
        BytesBuffer buffer = new BytesBuffer();
        buffer.reserveData(spelledOutBytes() - 4L * size);
        buffer.append(this, 0, size);
        buffer.flatten();
        return (BytesVector) buffer.view();
    }

    /** Each row's place among {@link BytesVector#entriesOf its entries}; null where that is the row's own number. */
    public static int @Nullable [] codesOf(Vector text) {
        return text instanceof DictionaryVector coded ? coded.codes() : null;
    }
}
