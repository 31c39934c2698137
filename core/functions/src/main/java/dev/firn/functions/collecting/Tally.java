package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Hashes;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A count for each distinct string of bytes, in order of first appearance. */
public final class Tally {
    private static final long ENTRY_BYTES = 192;
    private static final int PLACES_PER_VALUE = 8;
    private static final int MOST_PLACES = 1 << 16;

    /** One distinct value. */
    public static final class Count {
        public final Bytes value;
        public long times;

        private final long key;

        private Count(Bytes value, long key) {
            this.value = value;
            this.key = key;
        }
    }

    /** Most frequent first, and then by value. */
    public static final Comparator<Count> BY_FREQUENCY =
            Comparator.<Count>comparingLong(count -> -count.times).thenComparing(count -> count.value);

    private final Map<Bytes, Count> counts = new LinkedHashMap<>();
    /** The two counts last found for each hash, which spares most look-ups in the map. */
    private @Nullable Count[] recent = new Count[2];

    private long retained = ENTRY_BYTES;

    /** The value's count, which begins at zero. The value is copied if it is new. */
    public Count of(Bytes value) {
        long key = Hashes.keyOf(value.array(), value.offset(), value.length());
        int place = placeOf(key);
        Count count = recent[place];
        if (!holds(count, key, value)) {
            count = recent[place + 1];
            if (!holds(count, key, value)) {
                count = find(value, key);
                place = placeOf(key);
                recent[place + 1] = recent[place];
                recent[place] = count;
            }
        }
        return Objects.requireNonNull(count);
    }

    private static boolean holds(@Nullable Count count, long key, Bytes value) {
        return count != null && count.key == key && (key >= 0 || Bytes.equal(count.value, value));
    }

    private int placeOf(long key) {
        return (int) (Hashes.of(key) >>> Integer.SIZE) & (recent.length - 2);
    }

    private Count find(Bytes value, long key) {
        Count count = counts.get(value);
        if (count == null) {
            if (PLACES_PER_VALUE * counts.size() > recent.length && recent.length < MOST_PLACES) {
                recent = new Count[2 * recent.length];
            }
            count = new Count(value.copy(), key);
            counts.put(count.value, count);
            retained += ENTRY_BYTES + value.length();
        }
        return count;
    }

    public void remove(Count count) {
        counts.remove(count.value);
        Arrays.fill(recent, placeOf(count.key), placeOf(count.key) + 2, null);
        retained -= ENTRY_BYTES + count.value.length();
    }

    public Collection<Count> counts() {
        return counts.values();
    }

    public long retainedBytes() {
        return retained;
    }
}
