package dev.firn.columnar.vector;

import java.util.List;

/** Rows as vectors of equal size. There may be rows and no columns. */
public record Batch(int size, List<Vector> columns) {
    /** The most rows in a batch between operators: few enough that its columns stay in the processor's cache. */
    public static final int MAX_ROWS = 2048;

    public Vector column(int index) {
        return columns.get(index);
    }
}
