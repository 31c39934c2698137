package dev.firn.engine.hash;

import java.util.Arrays;

/** A hash table of longs that is probed linearly, and at most half full. Zero is an empty entry. */
abstract sealed class ProbingIndex implements KeyIndex permits HashIndex, PackedIndex {

    final KeyStore store;
    final long[] table;

    ProbingIndex(KeyStore store, int keys) {
        this.store = store;
        table = new long[entriesFor(keys)];
    }

    static int entriesFor(int keys) {
        return Math.multiplyExact(Integer.highestOneBit(Math.max(keys, 4)), 4);
    }

    @Override
    public final boolean tryClear() {
        Arrays.fill(table, 0);
        return true;
    }

    @Override
    public final boolean takes(Words[] keys, int rows, boolean covered) {
        return covered && store.size + rows <= table.length / 2;
    }

    @Override
    public final long retainedBytes() {
        return 8L * table.length;
    }
}
