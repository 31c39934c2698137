package dev.firn.engine.hash;

import dev.firn.columnar.value.Hashes;
import java.util.Arrays;

/**
 * For any keys. An entry is a tag of 32 bits, then the id plus one.
 */
final class HashIndex extends ProbingIndex {
    private static final int UNSURE = -2;

    private final int shift;

    HashIndex(KeyStore store, int keys) {
        super(store, keys);
        shift = Long.numberOfLeadingZeros(table.length - 1);
    }

    @Override
    public boolean covers(int column, Words words) {
        return true;
    }

    @Override
    public void add(Words[] keys, int rows, long[] hashes, int[] ids) {
        guess(keys, rows, hashes, ids);
        for (int row = 0; row < rows; row++) {
            if (ids[row] < 0) {
                int place = search(hashes[row], keys, row);
                if (table[place] == 0) {
                    table[place] = (hashes[row] << 32) | (store.append(keys, row) + 1);
                }
                ids[row] = (int) table[place] - 1;
            }
        }
    }

    @Override
    public void find(Words[] keys, int rows, long[] hashes, int[] ids) {
        guess(keys, rows, hashes, ids);
        for (int row = 0; row < rows; row++) {
            if (ids[row] == UNSURE) {
                ids[row] = (int) table[search(hashes[row], keys, row)] - 1;
            }
        }
    }

    @Override
    public void restore(Words[] keys, int rows, long[] hashes, int firstId) {
        hash(keys, rows, hashes);
        for (int row = 0; row < rows; row++) {
            int place = (int) (hashes[row] >>> shift);
            while (table[place] != 0) {
                place = (place + 1) & (table.length - 1);
            }
            table[place] = (hashes[row] << 32) | (firstId + row + 1);
        }
    }

    /**
     * Tries each row's first place only, and gives its id, -1 or {@link #UNSURE}. The loops have no branches, so the
     * cache misses of many rows overlap.
     */
    private void guess(Words[] keys, int rows, long[] hashes, int[] ids) {
        hash(keys, rows, hashes);
        for (int row = 0; row < rows; row++) {
            long entry = table[(int) (hashes[row] >>> shift)];
            int id = (int) entry - 1;
            int differs = (int) (entry >>> 32) ^ (int) hashes[row];
            ids[row] = unsureIf(((differs | -differs) & ~id) >> 31, id);
        }
        if (store.size == 0) {
            return;
        }
        long[] stored = store.words;
        for (int column = 0; column < keys.length; column++) {
            long[] words = keys[column].values();
            for (int row = 0; row < rows; row++) {
                int id = ids[row];
                long differs = stored[Math.max(id, 0) * keys.length + column] ^ words[row];
                ids[row] = unsureIf((int) ((differs | -differs) >> 63) & (~id >> 31), id);
            }
        }
    }

    /** The mask is all ones or all zeros. */
    private static int unsureIf(int mask, int id) {
        return (id & ~mask) | (UNSURE & mask);
    }

    /** The key's place, or the empty one where it would go. */
    private int search(long hash, Words[] keys, int row) {
        int place = (int) (hash >>> shift);
        for (long entry = table[place]; entry != 0; entry = table[place]) {
            if ((int) (entry >>> 32) == (int) hash && store.matches((int) entry - 1, keys, row)) {
                break;
            }
            place = (place + 1) & (table.length - 1);
        }
        return place;
    }

    private static void hash(Words[] keys, int rows, long[] hashes) {
        Arrays.fill(hashes, 0, rows, 0);
        for (int column = 0; column < keys.length - 1; column++) {
            long[] words = keys[column].values();
            for (int row = 0; row < rows; row++) {
                hashes[row] = Hashes.fold(hashes[row], words[row]);
            }
        }
        long[] last = keys[keys.length - 1].values();
        for (int row = 0; row < rows; row++) {
            hashes[row] = Hashes.combine(hashes[row], last[row]);
        }
    }
}
