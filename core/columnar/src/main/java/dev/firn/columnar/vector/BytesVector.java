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
}
