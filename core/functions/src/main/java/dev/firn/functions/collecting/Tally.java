package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/** A count for each distinct string of bytes, in order of first appearance. */
public final class Tally {
    private static final long ENTRY_BYTES = 128;

    /** One distinct value. */
    public static final class Count {
        public final Bytes value;
        public long times;

        private Count(Bytes value) {
            this.value = value;
        }
    }

    /** Most frequent first, and then by value. */
    public static final Comparator<Count> BY_FREQUENCY =
            Comparator.<Count>comparingLong(count -> -count.times).thenComparing(count -> count.value);

    private final Map<Bytes, Count> counts = new LinkedHashMap<>();
    private long retained = ENTRY_BYTES;

    /** The value's count, which begins at zero. The value is copied if it is new. */
    public Count of(Bytes value) {
        Count count = counts.get(value);
        if (count == null) {
            count = new Count(value.copy());
            counts.put(count.value, count);
            retained += ENTRY_BYTES + value.length();
        }
        return count;
    }

    public void remove(Count count) {
        counts.remove(count.value);
        retained -= ENTRY_BYTES + count.value.length();
    }

    public Collection<Count> counts() {
        return counts.values();
    }

    public long retainedBytes() {
        return retained;
    }
}
