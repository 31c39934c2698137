package dev.firn.services.result;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.spill.SpillFile;
import dev.firn.services.api.ResultRows;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A finished result. Its file, if it has one, goes once nobody can read the result any more. */
public final class StoredRows implements ResultRows {
    private static final Cleaner CLEANER = Cleaner.create();

    private final List<Page> pages;
    private final long rowCount;
    private final long memoryBytes;
    private final boolean hasFile;

    record Page(int morsel, int rows, long bytes, Supplier<Batch> content) {}

    StoredRows(List<Page> pages, long memoryBytes, @Nullable SpillFile file) {
        this.pages = pages;
        this.rowCount = pages.stream().mapToLong(Page::rows).sum();
        this.memoryBytes = memoryBytes;
        this.hasFile = file != null;
        if (file != null) {
            CLEANER.register(this, file::close);
        }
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
        return pages.stream().mapToLong(Page::bytes).sum();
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
        try {
            return pages.get(index).content().get();
        } finally {
            Reference.reachabilityFence(this);
        }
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

    public boolean hasFile() {
        return hasFile;
    }
}
