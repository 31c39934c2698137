package dev.firn.functions.aggregate;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Accumulator;
import org.jspecify.annotations.Nullable;

/** Keeps the best byte string seen. */
abstract class BytesExtreme implements Accumulator {
    private static final long OBJECT_BYTES = 64;

    @Nullable
    Bytes best;

    abstract void update(Bytes value);

    @Override
    public void merge(Accumulator other) {
        if (other.result() instanceof Bytes value) {
            update(value);
        }
    }

    @Override
    public @Nullable Value result() {
        return best;
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + (best == null ? 0 : best.length());
    }
}
