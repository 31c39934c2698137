package dev.firn.engine.hash;

import java.util.Arrays;

/** The words of each distinct key, row by row, and the range of each column so far. */
final class KeyStore {
    final int width;
    final long[] min;
    final long[] max;
    long[] words = {};
    int size;
    boolean hasNull;

    KeyStore(int width) {
        this.width = width;
        min = new long[width];
        max = new long[width];
        clear();
    }

    void clear() {
        size = 0;
        hasNull = false;
        Arrays.fill(min, Long.MAX_VALUE);
        Arrays.fill(max, Long.MIN_VALUE);
    }

    /** Makes ready for these rows to be appended. */
    void prepare(Words[] keys, int rows) {
        for (int column = 0; column < width; column++) {
            min[column] = Math.min(min[column], keys[column].min());
            max[column] = Math.max(max[column], keys[column].max());
            hasNull |= keys[column].hasNull();
        }
        reserve(size + rows);
    }

    void reserve(int keys) {
        int needed = Math.multiplyExact(keys, width);
        if (needed > words.length) {
            words = Arrays.copyOf(words, Math.max(needed, words.length * 2));
        }
    }

    int append(Words[] keys, int row) {
        for (int column = 0; column < width; column++) {
            words[size * width + column] = keys[column].values()[row];
        }
        return size++;
    }

    boolean matches(int id, Words[] keys, int row) {
        for (int column = 0; column < width; column++) {
            if (words[id * width + column] != keys[column].values()[row]) {
                return false;
            }
        }
        return true;
    }

    /** Stored keys as columns again. */
    Words[] read(int from, int count) {
        Words[] keys = new Words[width];
        for (int column = 0; column < width; column++) {
            long[] values = new long[count];
            for (int row = 0; row < count; row++) {
                values[row] = words[(from + row) * width + column];
            }
            keys[column] = new Words(values, min[column], max[column], true);
        }
        return keys;
    }
}
