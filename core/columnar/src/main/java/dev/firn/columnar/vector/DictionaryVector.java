package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Byte strings as codes into a dictionary. The dictionary has no NULL and, unlike the codes, never changes, so work
 * on it can be cached by its identity. It may hold entries that no row uses, or the same entry twice.
 */
public record DictionaryVector(int size, int[] codes, boolean @Nullable [] nulls, BytesVector dictionary)
        implements Vector {
    @Override
    public Lane lane() {
        return Lane.BYTES;
    }

    @Override
    public Bytes valueAt(int row) {
        return dictionary.valueAt(codes[row]);
    }

    /** The same rows in arrays of their own, without the dictionary. */
    public BytesVector spellOut() {
        BytesBuffer buffer = new BytesBuffer();
        buffer.append(this, 0, size);
        buffer.flatten();
        return (BytesVector) buffer.view();
    }
}
