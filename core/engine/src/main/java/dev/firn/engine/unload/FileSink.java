package dev.firn.engine.unload;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Sink;
import dev.firn.engine.unload.WriteFormat.Encoder;
import dev.firn.engine.unload.WriteFormat.Piece;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Writes rows to files in their order. Workers take turns to add rows to a piece, and encode full ones as they wait. */
public final class FileSink<P extends Piece> implements Sink {
    /** For rows that come outside any morsel. */
    private static final int UNORDERED = -1;

    /** Of full pieces that no worker has taken yet. */
    private static final long MAX_WAITING_BYTES = 64 << 20;

    private final Encoder<P> encoder;
    private final FileSeries<P> files;
    private final boolean partitioned;
    private final long pieceBytes;

    // Guarded by this:
    private int currentMorsel;
    private List<Batch> pending = new ArrayList<>();
    private long pendingBytes;
    private @Nullable Value pendingFolder;
    private int piecesCut;
    private int piecesWritten;
    private int workers;
    private final Queue<Cut> full = new ArrayDeque<>();

    private record Cut(int number, String folder, List<Batch> rows) {}

    /**
     * Prepares to write.
     *
     * @param partitioned whether a first column names each row's folder; the rows are then sorted on it
     * @param creator makes the file of that number, from 0, in that folder
     */
    public FileSink(
            Encoder<P> encoder,
            boolean partitioned,
            long maxFileBytes,
            BiFunction<String, Integer, OutputFile> creator) {
        this.encoder = encoder;
        this.partitioned = partitioned;
        pieceBytes = Math.min(encoder.pieceBytes(), maxFileBytes);
        files = new FileSeries<>(encoder, maxFileBytes, creator);
    }

    @Override
    public synchronized Operator open() {
        workers++;
        return new Operator() {
            private final List<Batch> held = new ArrayList<>();
            private long heldBytes;
            private int morsel = UNORDERED;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
            }

            @Override
            public void accept(Batch batch) {
                held.add(copy(batch, 0, batch.size(), 0));
                heldBytes += bytesOf(held.getLast());
                if (heldBytes >= pieceBytes) {
                    handOver(false);
                }
            }

            @Override
            public void endMorsel() {
                handOver(true);
                morsel = UNORDERED;
            }

            @Override
            public void finish() {
                handOver(false);
                writeWhile(() -> !full.isEmpty());
            }

            private void handOver(boolean endsMorsel) {
                writeWhile(() -> morsel > currentMorsel);
                add(held, endsMorsel);
                held.clear();
                heldBytes = 0;
                writeWhile(() -> full.size() >= Math.min(workers, Math.max(1, MAX_WAITING_BYTES / pieceBytes)));
            }
        };
    }

    /** Encodes and writes pieces, or waits for some, as long as the condition holds under the lock. */
    private void writeWhile(BooleanSupplier condition) {
        for (Cut cut = takeIf(condition); cut != null; cut = takeIf(condition)) {
            write(cut);
        }
    }

    private synchronized @Nullable Cut takeIf(BooleanSupplier condition) {
        await(() -> !condition.getAsBoolean() || !full.isEmpty());
        return condition.getAsBoolean() ? full.remove() : null;
    }

    private synchronized void add(List<Batch> batches, boolean endsMorsel) {
        for (Batch batch : batches) {
            if (partitioned) {
                addByFolder(batch);
            } else {
                addPending(batch);
            }
        }
        currentMorsel += endsMorsel ? 1 : 0;
        notifyAll();
    }

    private void addByFolder(Batch batch) {
        Vector folders = batch.column(0);
        for (int from = 0, to = 1; from < batch.size(); to++) {
            if (to == batch.size() || !Objects.equals(folders.get(from), folders.get(to))) {
                if (!Objects.equals(folders.get(from), pendingFolder)) {
                    cut();
                    pendingFolder = folders.get(from);
                }
                addPending(copy(batch, from, to, 1));
                from = to;
            }
        }
    }

    private void addPending(Batch batch) {
        pending.add(batch);
        pendingBytes += bytesOf(batch);
        if (pendingBytes >= pieceBytes) {
            cut();
        }
    }

    private void cut() {
        if (!pending.isEmpty()) {
            full.add(new Cut(piecesCut++, partitioned ? Objects.toString(pendingFolder, "__NULL__") : "", pending));
            pending = new ArrayList<>();
            pendingBytes = 0;
        }
    }

    private void write(Cut cut) {
        P piece = encoder.encode(cut.rows());
        await(() -> piecesWritten == cut.number());
        files.append(
                cut.folder(), piece, cut.rows().stream().mapToLong(Batch::size).sum());
        synchronized (this) {
            piecesWritten++;
            notifyAll();
        }
    }

    private synchronized void await(BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean()) {
                wait();
            }
        } catch (InterruptedException e) {
            throw ErrorCode.CANCELLED.error("The unload was interrupted.", e);
        }
    }

    /** Comes after the last row. Only now do the files appear. */
    public synchronized List<WrittenFile> finish() {
        cut();
        writeWhile(() -> !full.isEmpty());
        return files.publish();
    }

    /** Frees whatever has not been published. */
    public void discard() {
        files.discard();
    }

    private static Batch copy(Batch batch, int from, int to, int firstColumn) {
        return new Batch(
                        batch.size(),
                        batch.columns().subList(firstColumn, batch.columns().size()))
                .copy(from, to);
    }

    /** Counts coded text at its dictionary's average length. */
    private static long bytesOf(Batch batch) {
        long bytes = 0;
        for (Vector column : batch.columns()) {
            BytesVector text = column instanceof DictionaryVector coded
                    ? coded.dictionary()
                    : column instanceof BytesVector flat ? flat : null;
            long each =
                    text == null ? Long.BYTES : Integer.BYTES + text.offsets()[text.size()] / Math.max(1, text.size());
            bytes += each * batch.size();
        }
        return bytes;
    }
}
