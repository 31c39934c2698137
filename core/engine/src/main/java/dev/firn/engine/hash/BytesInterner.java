package dev.firn.engine.hash;

import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import java.util.Arrays;

/** Numbers distinct byte strings from 0. Any thread may look up while none adds. */
final class BytesInterner {
    static final int ABSENT = -1;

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

    int number(byte[] data, int from, int to, boolean add) {
        long tag = Hashes.of(data, from, to - from) & 0xFFFFFFFF00000000L;
        int mask = table.length - 1;
        int place = (int) (tag >>> 32) & mask;
        for (long entry = table[place]; entry != 0; entry = table[place]) {
            if ((entry ^ tag) >>> 32 == 0) {
                int number = (int) entry - 1;
                int[] offsets = view.offsets();
                if (Arrays.equals(view.data(), offsets[number], offsets[number + 1], data, from, to)) {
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
