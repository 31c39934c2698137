package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Bytes;

/** MIN of text or binary values. */
public final class MinBytes extends BytesExtreme {
    @Override
    public void update(Bytes value) {
        keepBetter(value, -1);
    }
}
