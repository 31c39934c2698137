package dev.firn.services.result;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Sink;
import dev.firn.engine.spill.SpillFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a query's rows in their order. The first few megabytes stay in memory and the rest go to disk. */
public final class ResultCollector implements Sink {
    private static final long MEMORY_BYTES = 4 << 20;

    private final List<Lane> lanes;
    private final Path spillFolder;
    private final List<StoredRows.Page> pages = new ArrayList<>();
    private long memoryBytes;
    private @Nullable SpillFile overflow;

    public ResultCollector(List<Lane> lanes, Path spillFolder) {
        this.lanes = lanes;
        this.spillFolder = spillFolder;
    }

    @Override
    public Operator open() {
        return new Operator() {
            private BatchBuffer page = new BatchBuffer(lanes);
            private int morsel;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
            }

            @Override
            public void accept(Batch batch) {
                if (page.size() + batch.size() > Batch.MAX_ROWS || page.retainedBytes() > MEMORY_BYTES) {
                    endPage();
                }
                page.append(batch);
            }

            @Override
            public void endMorsel() {
                endPage();
            }

            @Override
            public void finish() {
                endPage();
            }

            private void endPage() {
                if (page.size() > 0) {
                    keep(morsel, page);
                    page = new BatchBuffer(lanes);
                }
            }
        };
    }

    private void keep(int morsel, BatchBuffer rows) {
        SpillFile file;
        synchronized (this) {
            if (memoryBytes + rows.retainedBytes() <= MEMORY_BYTES) {
                memoryBytes += rows.retainedBytes();
                Batch batch = rows.view();
                pages.add(new StoredRows.Page(morsel, batch.size(), rows.retainedBytes(), () -> batch));
                return;
            }
            if (overflow == null) {
                overflow = new SpillFile(spillFolder);
            }
            file = overflow;
        }
        long position = file.append(rows.view());
        synchronized (this) {
            pages.add(new StoredRows.Page(morsel, rows.size(), rows.retainedBytes(), () -> file.read(position)));
        }
    }

    /** The rows of a query that succeeded. */
    public synchronized StoredRows finish() {
        pages.sort(Comparator.comparingInt(StoredRows.Page::morsel));
        return new StoredRows(pages, memoryBytes, overflow);
    }

    /** Frees the disk after a query that failed. */
    public synchronized void discard() {
        if (overflow != null) {
            overflow.close();
        }
    }
}
