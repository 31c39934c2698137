package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link VectorBuffer} for each column of a row set. */
public final class BatchBuffer {
    private final VectorBuffer[] columns;
    private int size;

    public BatchBuffer(List<Lane> lanes) {
        columns = lanes.stream().map(VectorBuffer::of).toArray(VectorBuffer[]::new);
    }

    public int size() {
        return size;
    }

    /** Makes room for that many more rows. */
    public void reserve(int rows) {
        for (VectorBuffer column : columns) {
            column.reserve(rows);
        }
    }

    public void append(Batch batch) {
        append(batch, 0, batch.size());
    }

    public void append(Batch batch, int from, int count) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].append(batch.column(column), from, count);
        }
        size += count;
    }

    /** Appends the rows listed in {@code rows[from, from + count)}; a negative entry gives a row of NULLs. */
    public void gather(Batch batch, int[] rows, int from, int count) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].gather(batch.column(column), rows, from, count);
        }
        size += count;
    }

    public void appendRow(List<? extends @Nullable Value> values) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].append(values.get(column));
        }
        size++;
    }

    /** The rows so far, without copying: valid until {@link #clear}. */
    public Batch view() {
        Vector[] vectors = new Vector[columns.length];
        for (int column = 0; column < columns.length; column++) {
            vectors[column] = columns[column].view();
        }
        return new Batch(size, Arrays.asList(vectors));
    }

    public void clear() {
        for (VectorBuffer column : columns) {
            column.clear();
        }
        size = 0;
    }

    public long retainedBytes() {
        long bytes = 0;
        for (VectorBuffer column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
