package dev.firn.services.result;

import dev.firn.columnar.vector.Batch;
import dev.firn.engine.spill.SpillFile;
import dev.firn.services.api.ResultRows;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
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
