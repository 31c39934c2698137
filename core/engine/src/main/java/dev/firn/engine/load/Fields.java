package dev.firn.engine.load;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;

/** Where the fields of a batch of records lie: a start and an end for each, the start inverted if it was quoted. */
final class Fields {
    static final int[] NO_BOUNDS = {};
    /** Few enough that the bounds stay in the processor's cache. */
    private static final int MAX_FIELDS = 1 << 14;

    final int columns;
    final int capacity;
    final int[] bounds;
    byte[] data = {};
    int rows;

    Fields(int columns) {
        this.columns = columns;
        capacity = Math.clamp(MAX_FIELDS / columns, 64, Batch.MAX_ROWS);
        bounds = new int[2 * columns * capacity];
    }

    int slot(int row, int column) {
        return 2 * (row * columns + column);
    }

    boolean isQuoted(int slot) {
        return bounds[slot] < 0;
    }

    /** A field that the record does not have. */
    boolean isMissing(int slot) {
        return bounds[slot + 1] < 0;
    }

    int start(int slot) {
        return bounds[slot] ^ (bounds[slot] >> 31);
    }

    Bytes text(int slot) {
        int start = start(slot);
        return new Bytes(data, start, Math.max(0, bounds[slot + 1] - start));
    }
}
