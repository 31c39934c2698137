package dev.firn.engine.hash;

import dev.firn.engine.compile.Primitives;
import org.jspecify.annotations.Nullable;

/**
 * For keys that come in the order of one column, which decides the others. A key is then the last one again or a new
 * one, so the store itself is all the index that they need.
 */
final class AscendingIndex implements KeyIndex {
    private final KeyStore store;
    private final int lead;

    private AscendingIndex(KeyStore store, int lead) {
        this.store = store;
        this.lead = lead;
    }

    /** For an empty store. Null unless these first rows suit. */
    static @Nullable AscendingIndex startingWith(KeyStore store, Words[] keys, int rows) {
        for (int lead = 0; lead < store.width; lead++) {
            AscendingIndex index = new AscendingIndex(store, lead);
            // Most columns fail within their first few rows.
            if (index.takes(keys, Math.min(rows, Long.SIZE), false) && index.takes(keys, rows, false)) {
                return index;
            }
        }
        return null;
    }

    @Override
    public boolean takes(Words[] keys, int rows, boolean covered) {
        long[] leading = keys[lead].values();
        if (rows > 0
                && store.size > 0
                && leading[0] <= leadOf(store.size - 1)
                && !store.matches(store.size - 1, keys, 0)) {
            return false;
        }
        long faults = 0;
        for (int row = 1; row < rows; row++) {
            faults |= Primitives.less(leading[row], leading[row - 1]);
        }
        for (int column = 0; column < keys.length; column++) {
            long[] values = keys[column].values();
            for (int row = 1; column != lead && row < rows; row++) {
                faults |= Primitives.differ(values[row], values[row - 1])
                        & ~Primitives.differ(leading[row], leading[row - 1]);
            }
        }
        return faults == 0;
    }

    private long leadOf(int id) {
        return store.words[id * store.width + lead];
    }

    @Override
    public void add(Words[] keys, int rows, long[] scratch, int[] ids) {
        if (rows == 0) {
            return;
        }
        long[] leading = keys[lead].values();
        int id = store.size > 0 && leading[0] == leadOf(store.size - 1) ? store.size - 1 : store.size;
        ids[0] = id;
        for (int row = 1; row < rows; row++) {
            id += (int) Primitives.differ(leading[row], leading[row - 1]);
            ids[row] = id;
        }
        long[] words = store.words;
        int width = store.width;
        for (int column = 0; column < width; column++) {
            long[] values = keys[column].values();
            for (int row = 0; row < rows; row++) {
                words[ids[row] * width + column] = values[row];
            }
        }
        store.size = id + 1;
    }

    /** Those who ask mostly come in order too, so each search first tries where the last one ended. */
    @Override
    public void find(Words[] keys, int rows, long[] scratch, int[] ids) {
        long[] leading = keys[lead].values();
        int place = 0;
        for (int row = 0; row < rows; row++) {
            place = isFirstAtLeast(place, leading[row]) ? place : firstAtLeast(leading[row]);
            ids[row] = place < store.size && store.matches(place, keys, row) ? place++ : -1;
        }
    }

    private boolean isFirstAtLeast(int place, long value) {
        return (place == store.size || leadOf(place) >= value) && (place == 0 || leadOf(place - 1) < value);
    }

    private int firstAtLeast(long value) {
        int low = 0;
        for (int high = store.size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (leadOf(middle) < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** It has no places, but the store's ranges should stay tight for the index that may follow it. */
    @Override
    public boolean covers(int column, Words words) {
        return false;
    }

    @Override
    public boolean tryClear() {
        return false;
    }

    @Override
    public void restore(Words[] keys, int rows, long[] scratch, int firstId) {}

    @Override
    public long retainedBytes() {
        return 0;
    }
}
