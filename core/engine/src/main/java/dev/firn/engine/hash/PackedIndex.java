package dev.firn.engine.hash;

import dev.firn.columnar.value.Hashes;
import org.jspecify.annotations.Nullable;

/** For keys that fit in one long beside their id plus one, so that an entry alone says whose it is. */
final class PackedIndex extends ProbingIndex {
    private static final int MAX_ROOM = 8;

    private final KeyPacking packing;
    private final int idBits;

    private PackedIndex(KeyStore store, KeyPacking packing, int keys) {
        super(store, keys);
        this.packing = packing;
        idBits = Integer.numberOfTrailingZeros(table.length);
    }

    /** Null unless every column's range can at least double, which keeps rebuilding rare. */
    static @Nullable PackedIndex around(KeyStore store, int keys) {
        int entries = entriesFor(keys);
        int room = (Long.SIZE - 2 - Integer.numberOfTrailingZeros(entries) - KeyPacking.bits(store)) / store.width;
        return room < 1 ? null : new PackedIndex(store, new KeyPacking(store, _ -> Math.min(room, MAX_ROOM)), keys);
    }

    @Override
    public boolean covers(int column, Words words) {
        return packing.covers(column, words);
    }

    @Override
    public void add(Words[] keys, int rows, long[] packed, int[] ids) {
        guess(keys, rows, packed, ids);
        for (int row = 0; row < rows; row++) {
            if (ids[row] < 0) {
                int place = search(packed[row]);
                if (table[place] == 0) {
                    table[place] = (packed[row] << idBits) | (store.append(keys, row) + 1);
                }
                ids[row] = idAt(place);
            }
        }
    }

    @Override
    public void find(Words[] keys, int rows, long[] packed, int[] ids) {
        guess(keys, rows, packed, ids);
        for (int row = 0; row < rows; row++) {
            if (ids[row] < 0) {
                ids[row] = idAt(search(packed[row]));
            }
        }
    }

    @Override
    public void restore(Words[] keys, int rows, long[] packed, int firstId) {
        locate(keys, rows, packed, new int[rows]);
        for (int row = 0; row < rows; row++) {
            table[search(packed[row])] = (packed[row] << idBits) | (firstId + row + 1);
        }
    }

    /** Tries each row's first two places, without branches, and gives its id or -1. */
    private void guess(Words[] keys, int rows, long[] packed, int[] ids) {
        locate(keys, rows, packed, ids);
        long[] entries = table;
        int mask = entries.length - 1;
        for (int row = 0; row < rows; row++) {
            int place = ids[row];
            long wanted = packed[row] << idBits;
            ids[row] = (int) (ifOnlyId(entries[place & mask] ^ wanted) | ifOnlyId(entries[(place + 1) & mask] ^ wanted))
                    - 1;
        }
    }

    /** Gives 0 if any of the key's bits differ. A key outside the ranges differs in the sign. */
    private long ifOnlyId(long difference) {
        return difference & (((difference >>> idBits) - 1) >> 63);
    }

    /** Gives each row's packed key and first place. */
    private void locate(Words[] keys, int rows, long[] packed, int[] places) {
        packing.pack(keys, rows, packed);
        for (int row = 0; row < rows; row++) {
            places[row] = home(packed[row]);
        }
    }

    private int home(long packed) {
        return (int) (Hashes.combine(0, packed) >>> -idBits);
    }

    /** The key's place, or the empty one where it would go. */
    private int search(long packed) {
        int place = home(packed);
        while (table[place] != 0 && table[place] >>> idBits != packed) {
            place = (place + 1) & (table.length - 1);
        }
        return place;
    }

    private int idAt(int place) {
        return ((int) table[place] & (table.length - 1)) - 1;
    }
}
