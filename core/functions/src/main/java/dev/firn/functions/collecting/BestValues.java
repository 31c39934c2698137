package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.Variant;
import dev.firn.functions.routine.Scratch;
import org.jspecify.annotations.Nullable;

/** MIN_BY and MAX_BY with a count. Once enough rows are kept, most others are refused by one comparison. */
public abstract sealed class BestValues extends OrderedValues {
    /** With a key of text or bytes. */
    public static final class ByBytes extends BestValues {
        private @Nullable Bytes worstKept;

        public void update(Bytes key, boolean largest, @Nullable Bytes variant, int count) {
            if (worstKept == null || isBetter(Bytes.compare(key, worstKept), largest)) {
                Bytes worst = keep(key, largest, variant, count);
                worstKept = worst == null ? worstKept : worst.copy();
            }
        }
    }

    /** With any other key. */
    public static final class ByInteger extends BestValues {
        private boolean hasDropped;
        // An object for the worst key kept would cost every row another cache miss.
        private long worstHigh;
        private long worstLow;

        public void update(Int128 key, boolean largest, @Nullable Bytes variant, int count) {
            if (!hasDropped || isBetter(Int128.compare(key, new Int128(worstHigh, worstLow)), largest)) {
                Bytes packed = keep(Packing.packExact(key, new Scratch()), largest, variant, count);
                if (packed != null) {
                    Int128 worst = Packing.unpackExact(packed);
                    hasDropped = true;
                    worstHigh = worst.high();
                    worstLow = worst.low();
                }
            }
        }
    }

    private static boolean isBetter(int order, boolean largest) {
        return largest ? order > 0 : order < 0;
    }

    /** If it has dropped the rows past the count, gives the last key that is left. */
    final @Nullable Bytes keep(Bytes key, boolean largest, @Nullable Bytes variant, int count) {
        descending = largest;
        limit = count;
        append(key, variant == null ? Variant.UNDEFINED : variant);
        if (size() < 2 * count) {
            return null;
        }
        Cursor pairs = sorted();
        for (int index = 0; index < count; index++) {
            pairs.next();
        }
        return pairs.key();
    }

    @Override
    public @Nullable Value result() {
        return size() == 0 ? null : array();
    }
}
