package dev.firn.engine.format.text;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;

/** Where the fields of a batch of records lie: a start and an end for each, the start inverted if it was quoted. */
public final class Fields {
    /** Few enough that the bounds stay in the processor's cache. */
    private static final int MAX_FIELDS = 1 << 14;

    public final int columns;
    public final int capacity;
    public final int[] bounds;
    /** Where each record starts in its chunk. */
    public final int[] recordStarts;

    public byte[] data = {};
    public int rows;

    public Fields(int columns) {
        this(columns, Math.clamp(MAX_FIELDS / columns, 64, Batch.MAX_ROWS));
    }

    public Fields(int columns, int capacity) {
        this.columns = columns;
        this.capacity = capacity;
        bounds = new int[2 * columns * capacity];
        recordStarts = new int[capacity];
    }

    public int slot(int row, int column) {
        return 2 * (row * columns + column);
    }

    public boolean isQuoted(int slot) {
        return bounds[slot] < 0;
    }

    /** Notes that the record has no fields from that column on. */
    public void setMissing(int row, int fromColumn) {
        for (int column = fromColumn; column < columns; column++) {
            bounds[slot(row, column)] = 0;
            bounds[slot(row, column) + 1] = -1;
        }
    }

    public boolean isMissing(int slot) {
        return bounds[slot + 1] < 0;
    }

    public int start(int slot) {
        return bounds[slot] ^ (bounds[slot] >> 31);
    }

    public Bytes text(int slot) {
        int start = start(slot);
        return new Bytes(data, start, Math.max(0, bounds[slot + 1] - start));
    }
}
