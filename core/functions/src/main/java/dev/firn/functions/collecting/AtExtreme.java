package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Accumulator;
import org.jspecify.annotations.Nullable;

/** The value that came with the smallest or largest key. */
public final class AtExtreme implements Accumulator {
    private static final long OBJECT_BYTES = 128;

    private @Nullable Bytes bestKey;
    private @Nullable Bytes bestValue;
    private boolean wantsLargest;

    public void update(Bytes key, boolean largest, @Nullable Bytes value) {
        if (bestKey == null || (largest ? Bytes.compare(key, bestKey) > 0 : Bytes.compare(key, bestKey) < 0)) {
            bestKey = key.copy();
            bestValue = value == null ? null : value.copy();
            wantsLargest = largest;
        }
    }

    @Override
    public void merge(Accumulator accumulator) {
        if (accumulator instanceof AtExtreme other && other.bestKey != null) {
            update(other.bestKey, other.wantsLargest, other.bestValue);
        }
    }

    @Override
    public @Nullable Value result() {
        return bestValue;
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + (bestKey == null ? 0 : bestKey.length()) + (bestValue == null ? 0 : bestValue.length());
    }
}
