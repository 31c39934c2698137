package dev.firn.engine.hash;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.Prefetch;
import java.util.Arrays;

/**
 * Numbers distinct byte strings from 0. Any thread may look up while none adds.
 *
 * <p>Each string has a key of two words. Up to 15 bytes are their own key, with their length in the top byte. A longer
 * string has its hash, and then a set top bit, its length and where it starts.
 */
final class BytesInterner {
    static final int ABSENT = -1;

    /** Another string's entry came first. */
    private static final int UNSURE = -2;

    private static final int SHORT = 15;
    private static final int CACHED_ENTRIES = 1 << 14;

    private final BytesBuffer strings = new BytesBuffer();
    private BytesVector view = (BytesVector) strings.view();
    private long[] keys = new long[2];
    /** The bits of the hash above those that chose the place, then the number plus one. Zero is empty. */
    private int[] table = new int[16];

    int size() {
        return view.size();
    }

    BytesVector strings() {
        return view;
    }

    long retainedBytes() {
        return strings.retainedBytes() + 8L * keys.length + 4L * table.length;
    }

    private static long head(byte[] data, int from, int length) {
        return length < Long.BYTES
                ? ByteSearch.partOfWord(data, from, length)
                : length <= SHORT ? ByteSearch.word(data, from) : Hashes.of(data, from, length);
    }

    private static long tail(byte[] data, int from, int length) {
        return length <= SHORT
                ? ByteSearch.partOfWord(data, from + Long.BYTES, Math.max(0, length - Long.BYTES))
                        | ((long) length << 56)
                : Long.MIN_VALUE | ((long) length << Integer.SIZE);
    }

    private static long withoutStart(long tail) {
        return tail & ~((tail >> 63) >>> Integer.SIZE);
    }

    private static int hash(long head, long tail) {
        return (int) (Hashes.combine(Hashes.fold(0, head), tail) >>> Integer.SIZE);
    }

    /** The first place from that one that is empty, or whose entry agrees with the hash. */
    private int search(int hash, int firstPlace) {
        int mask = table.length - 1;
        int place = firstPlace & mask;
        while (table[place] != 0 && ((table[place] ^ hash) & ~mask) != 0) {
            place = (place + 1) & mask;
        }
        return place;
    }

    private int numberAt(int place) {
        return (table[place] & (table.length - 1)) - 1;
    }

    private boolean hasKey(int number, long head, long tail) {
        return ((keys[2 * number] ^ head) | (withoutStart(keys[2 * number + 1]) ^ tail)) == 0;
    }

    /** For a string that has the same key. */
    private boolean hasBytes(int number, byte[] data, int from, int length) {
        return length <= SHORT
                || ByteSearch.mismatch(view.data(), (int) keys[2 * number + 1], data, from, length) == length;
    }

    int number(byte[] whole, boolean add) {
        return number(head(whole, 0, whole.length), tail(whole, 0, whole.length), whole, 0, whole.length, add);
    }

    private int number(long head, long tail, byte[] data, int from, int length, boolean add) {
        int hash = hash(head, tail);
        int place = search(hash, hash);
        for (; table[place] != 0; place = search(hash, place + 1)) {
            if (hasKey(numberAt(place), head, tail) && hasBytes(numberAt(place), data, from, length)) {
                return numberAt(place);
            }
        }
        if (!add) {
            return ABSENT;
        }
        int number = size();
        keys = keys.length > 2 * number ? keys : Arrays.copyOf(keys, 2 * keys.length);
        keys[2 * number] = head;
        keys[2 * number + 1] = length <= SHORT ? tail : tail | view.offsets()[number];
        strings.appendBytes(data, from, length);
        view = (BytesVector) strings.view();
        table[place] = (hash & -table.length) | (number + 1);
        // While it is cached, a sparse table is worth its room in searches that end at their first place.
        if (size() * (table.length < CACHED_ENTRIES ? 8 : 2) > table.length) {
            grow();
        }
        return number;
    }

    private void grow() {
        table = new int[table.length * 2];
        int mask = table.length - 1;
        for (int number = 0; number < size(); number++) {
            int hash = hash(keys[2 * number], withoutStart(keys[2 * number + 1]));
            int place = hash & mask;
            while (table[place] != 0) {
                place = (place + 1) & mask;
            }
            table[place] = (hash & ~mask) | (number + 1);
        }
    }

    /** One thread's way to number many strings. Each step is a loop of its own, so that its cache misses overlap. */
    final class Lookup {
        private final long[] heads = new long[Prefetch.ROWS];
        private final long[] tails = new long[Prefetch.ROWS];
        private final int[] guesses = new int[Prefetch.ROWS];

        /** Replaces each of the first {@code count} indexes into {@code source} by its string's number. */
        void numberAll(BytesVector source, int[] indexes, int count, boolean add) {
            for (int first = 0; first < count; first += Prefetch.ROWS) {
                int size = Math.min(Prefetch.ROWS, count - first);
                readKeys(source, indexes, first, size);
                guess(size);
                settle(source, indexes, first, size, add);
            }
        }

        private void readKeys(BytesVector source, int[] indexes, int first, int count) {
            byte[] data = source.data();
            int[] offsets = source.offsets();
            for (int at = 0; at < count; at++) {
                int from = offsets[indexes[first + at]];
                int length = offsets[indexes[first + at] + 1] - from;
                heads[at] = head(data, from, length);
                tails[at] = tail(data, from, length);
            }
        }

        /** Finds for nearly every known string the number that has its key. */
        private void guess(int count) {
            boolean isLarge = table.length > CACHED_ENTRIES;
            long fetched = 0;
            long signs = 0;
            for (int at = 0; at < count; at++) {
                guesses[at] = hash(heads[at], tails[at]);
                fetched += table[guesses[at] & (table.length - 1)];
                signs |= tails[at];
            }
            for (int at = 0; at < count; at++) {
                guesses[at] = numberAt(search(guesses[at], guesses[at]));
            }
            for (int at = 0; at < count; at++) {
                guesses[at] = guesses[at] == ABSENT || hasKey(guesses[at], heads[at], tails[at]) ? guesses[at] : UNSURE;
            }
            for (int at = 0; isLarge && signs < 0 && at < count; at++) {
                if (tails[at] < 0 && guesses[at] >= 0) {
                    fetched += view.data()[(int) keys[2 * guesses[at] + 1]];
                }
            }
            Prefetch.keep(fetched);
        }

        private void settle(BytesVector source, int[] indexes, int first, int count, boolean add) {
            byte[] data = source.data();
            int[] offsets = source.offsets();
            for (int at = 0; at < count; at++) {
                int from = offsets[indexes[first + at]];
                int length = offsets[indexes[first + at] + 1] - from;
                boolean isRight =
                        guesses[at] >= 0 ? hasBytes(guesses[at], data, from, length) : guesses[at] == ABSENT && !add;
                indexes[first + at] = isRight ? guesses[at] : number(heads[at], tails[at], data, from, length, add);
            }
        }
    }
}
