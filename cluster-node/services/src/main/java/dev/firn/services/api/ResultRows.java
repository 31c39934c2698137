package dev.firn.services.api;

import dev.firn.columnar.vector.Batch;

/** A complete result's rows, in order. They may be on disk, and may be read again and by several threads. */
public interface ResultRows {
    long rowCount();

    int pageCount();

    /** A page is never empty, holds at most {@link Batch#MAX_ROWS} rows, and stays valid. */
    Batch page(int index);

    int pageRows(int index);

    /** Roughly, and without reading the page. */
    long pageBytes(int index);
}
