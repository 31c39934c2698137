package dev.firn.services.result;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Sink;
import dev.firn.engine.spill.SpillFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Gathers a query's rows in their order. What passes a limit of memory goes to disk. */
public final class ResultCollector implements Sink {
    private static final long PAGE_BYTES = 4 << 20;

    /** A result must not take the disk that commits need. */
    private static final long DISK_TO_LEAVE = 256 << 20;

    private final List<Lane> lanes;
    private final long memoryLimit;
    private final Path spillFolder;
    private final List<StoredRows.Page> pages = new ArrayList<>();
    private long memoryBytes;
    private @Nullable SpillFile overflow;

    public ResultCollector(List<Lane> lanes, long memoryLimit, Path spillFolder) {
        this.memoryLimit = memoryLimit;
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
                if (page.size() + batch.size() > Batch.MAX_ROWS || page.retainedBytes() > PAGE_BYTES) {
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

    /** A result outlives its query, so a few rows must not hold on to the texts of a whole join or grouping. */
    private void keep(int morsel, BatchBuffer rows) {
        List<Vector> columns = new ArrayList<>(rows.view().columns());
        long bytes = rows.retainedBytes();
        for (int column = 0; column < columns.size(); column++) {
            if (columns.get(column) instanceof DictionaryVector coded) {
                long shared = coded.dictionary().data().length
                        + 4L * coded.dictionary().offsets().length;
                long own = coded.spelledOutBytes();
                columns.set(column, own < shared ? coded.spellOut() : coded);
                bytes += Math.min(own, shared);
            }
        }
        keep(morsel, new Batch(rows.size(), columns), bytes);
    }

    private void keep(int morsel, Batch batch, long bytes) {
        SpillFile file;
        synchronized (this) {
            if (memoryBytes + bytes <= memoryLimit) {
                memoryBytes += bytes;
                pages.add(new StoredRows.Page(morsel, batch.size(), bytes, () -> batch));
                return;
            }
            if (overflow == null) {
                overflow = new SpillFile(spillFolder);
            }
            file = overflow;
        }
        long position = file.append(batch);
        if (spillFolder.toFile().getUsableSpace() < DISK_TO_LEAVE) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "The result does not fit on the node's disk. Narrow the query, or store its rows in a table.");
        }
        synchronized (this) {
            pages.add(new StoredRows.Page(morsel, batch.size(), bytes, () -> read(file, position)));
        }
    }

    /** Cancelling a reader interrupts it, and that would close the file for all readers. So another thread reads. */
    private static Batch read(SpillFile file, long position) {
        try {
            return CompletableFuture.supplyAsync(() -> file.read(position), Thread::startVirtualThread)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof FirnException known ? known : e;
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
