package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Bytes;

/** MAX of text or binary values. */
public final class MaxBytes extends BytesExtreme {
    @Override
    public void update(Bytes value) {
        if (best == null || Bytes.compare(value, best) > 0) {
            best = value.copy();
        }
    }
}
