package dev.firn.engine.hash;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.Prefetch;

/** Numbers distinct byte strings from 0. Any thread may look up while none adds. */
final class BytesInterner {
    static final int ABSENT = -1;

    private static final long TAG = 0xFFFFFFFF00000000L;
    private static final int CACHED_ENTRIES = 1 << 14;
    private static final int PREFETCH_ROWS = 128;

    private final BytesBuffer strings = new BytesBuffer();
    private BytesVector view = (BytesVector) strings.view();
    /** The hash's top half, then the number plus one. Zero is empty. */
    private long[] table = new long[16];

    int size() {
        return view.size();
    }

    BytesVector strings() {
        return view;
    }

    /** Replaces each of the first {@code count} indexes into {@code source} by its string's number. */
    void numberAll(BytesVector source, int[] indexes, int count, boolean add, long[] tags) {
        byte[] data = source.data();
        int[] offsets = source.offsets();
        for (int at = 0; at < count; at++) {
            tags[at] = tag(data, offsets[indexes[at]], offsets[indexes[at] + 1]);
        }
        for (int from = 0; from < count; from += PREFETCH_ROWS) {
            int to = Math.min(count, from + PREFETCH_ROWS);
            if (table.length > CACHED_ENTRIES) {
                prefetch(tags, from, to);
            }
            for (int at = from; at < to; at++) {
                indexes[at] = number(tags[at] & TAG, data, offsets[indexes[at]], offsets[indexes[at] + 1], add);
            }
        }
    }

    /** Reads each candidate's entry, offset and first byte in loops of their own, so that the cache misses overlap. */
    private void prefetch(long[] tags, int from, int to) {
        int[] offsets = view.offsets();
        byte[] data = view.data();
        for (int at = from; at < to; at++) {
            long entry = table[(int) (tags[at] >>> 32) & (table.length - 1)];
            tags[at] |= (entry ^ tags[at]) >>> 32 == 0 ? Math.max(0, (int) entry - 1) : 0;
        }
        for (int at = from; at < to; at++) {
            tags[at] = (tags[at] & TAG) | offsets[(int) tags[at]];
        }
        long sum = 0;
        for (int at = from; at < to; at++) {
            sum += data[Math.min((int) tags[at], data.length - 1)];
        }
        Prefetch.keep(sum);
    }

    private static long tag(byte[] data, int from, int to) {
        return Hashes.of(data, from, to - from) & TAG;
    }

    int number(byte[] whole, boolean add) {
        return number(tag(whole, 0, whole.length), whole, 0, whole.length, add);
    }

    private int number(long tag, byte[] data, int from, int to, boolean add) {
        int mask = table.length - 1;
        int place = (int) (tag >>> 32) & mask;
        for (long entry = table[place]; entry != 0; entry = table[place]) {
            if ((entry ^ tag) >>> 32 == 0) {
                int number = (int) entry - 1;
                int[] offsets = view.offsets();
                if (ByteSearch.same(view.data(), offsets[number], offsets[number + 1], data, from, to)) {
                    return number;
                }
            }
            place = (place + 1) & mask;
        }
        if (!add) {
            return ABSENT;
        }
        strings.appendBytes(data, from, to - from);
        view = (BytesVector) strings.view();
        table[place] = tag | size();
        if (size() * 2 > table.length) {
            grow();
        }
        return size() - 1;
    }

    private void grow() {
        long[] grown = new long[table.length * 2];
        int mask = grown.length - 1;
        for (long entry : table) {
            if (entry != 0) {
                int place = (int) (entry >>> 32) & mask;
                while (grown[place] != 0) {
                    place = (place + 1) & mask;
                }
                grown[place] = entry;
            }
        }
        table = grown;
    }

    long retainedBytes() {
        return strings.retainedBytes() + 8L * table.length;
    }
}
