package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Bytes;

/** MAX of text or binary values. */
public final class MaxBytes extends BytesExtreme {
    @Override
    public void update(Bytes value) {
        keepBetter(value, 1);
    }
}
