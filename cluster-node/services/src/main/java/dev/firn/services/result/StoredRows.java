package dev.firn.services.result;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.spill.SpillFile;
import dev.firn.services.api.ResultRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A finished result. Whoever made it holds it, and its file, if it has one, goes when the last holder lets go. */
public final class StoredRows implements ResultRows {

    private final List<Page> pages;
    private final long rowCount;
    private final long memoryBytes;
    private final long bytes;
    private final @Nullable SpillFile file;
    private final AtomicInteger holders = new AtomicInteger(1);

    record Page(int morsel, int rows, long bytes, Supplier<Batch> content) {}

    StoredRows(List<Page> pages, long memoryBytes, @Nullable SpillFile file) {
        this.pages = pages;
        this.rowCount = pages.stream().mapToLong(Page::rows).sum();
        this.memoryBytes = memoryBytes;
        this.bytes = pages.stream().mapToLong(Page::bytes).sum();
        this.file = file;
    }

    /** Gives the value at a place. */
    @FunctionalInterface
    public interface Cells {
        @Nullable
        Value at(int row, int column);
    }

    /** Rows in memory. The cells are asked for in order, row by row. */
    public static StoredRows of(List<Lane> lanes, int rowCount, Cells cells) {
        List<Page> pages = new ArrayList<>();
        @Nullable Value[] values = new Value[lanes.size()];
        for (int from = 0; from < rowCount; from += Batch.MAX_ROWS) {
            BatchBuffer page = new BatchBuffer(lanes);
            for (int row = from; row < Math.min(rowCount, from + Batch.MAX_ROWS); row++) {
                for (int column = 0; column < values.length; column++) {
                    values[column] = cells.at(row, column);
                }
                page.appendRow(Arrays.asList(values));
            }
            pages.add(new Page(0, page.size(), page.retainedBytes(), page::view));
        }
        return new StoredRows(pages, pages.stream().mapToLong(Page::bytes).sum(), null);
    }

    /** In memory and on disk. */
    public long bytes() {
        return bytes;
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public int pageCount() {
        return pages.size();
    }

    @Override
    public Batch page(int index) {
        if (file != null && holders.get() == 0) {
            throw ErrorCode.STATEMENT_NOT_FOUND.error("The result has expired.");
        }
        return pages.get(index).content().get();
    }

    @Override
    public int pageRows(int index) {
        return pages.get(index).rows();
    }

    @Override
    public long pageBytes(int index) {
        return pages.get(index).bytes();
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    /** Adds a holder. False if it is too late. */
    public boolean retain() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    public void release() {
        if (holders.decrementAndGet() == 0 && file != null) {
            file.close();
        }
    }
}
