package dev.firn.functions.aggregate;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Accumulator;
import org.jspecify.annotations.Nullable;

/** Keeps the best byte string seen. */
abstract class BytesExtreme implements Accumulator {
    private static final long OBJECT_BYTES = 64;

    private @Nullable Bytes best;

    /** The first bytes of the best. They decide most comparisons, without two more misses of the cache. */
    private long bestStart;

    abstract void update(Bytes value);

    /** {@code sign} is 1 to keep the greater, and -1 the lesser. */
    final void keepBetter(Bytes value, int sign) {
        long start = Long.reverseBytes(
                ByteSearch.partOfWord(value.array(), value.offset(), Math.min(value.length(), Long.BYTES - 1)));
        if (best == null || sign * Long.compareUnsigned(start, bestStart) >= 0) {
            keepUnlessWorse(value.array(), value.offset(), value.length(), start, sign);
        }
    }

    /** Seldom called and so not inlined, where a {@link Bytes} argument would be allocated for every row. */
    private void keepUnlessWorse(byte[] array, int offset, int length, long start, int sign) {
        Bytes value = new Bytes(array, offset, length);
        if (best == null || sign * Bytes.compare(value, best) > 0) {
            best = value.copy();
            bestStart = start;
        }
    }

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
