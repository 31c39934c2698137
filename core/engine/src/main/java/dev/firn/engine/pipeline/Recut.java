package dev.firn.engine.pipeline;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.memory.Reservation;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A source's rows in smaller morsels, for a next step that does much work on each row. The worker that reads a morsel
 * sets its rows aside for all, and passes on by itself those that find no room. Their order is then lost.
 */
public final class Recut implements Source {
    private static final long MAX_WAITING_BYTES = 16 << 20;
    private static final long PIECES_PER_WORKER = 4;

    private final QueryContext context;
    private final Source input;
    private final int fewestRows;
    private final Reservation memory;
    private final AtomicLong rowsSeen = new AtomicLong();

    /** Held while a morsel is claimed, so that the input's are numbered in their order. Readers never need it. */
    private final Object claiming = new Object();

    private int nextMorsel;

    // Guarded by this:
    private final Queue<Batch> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private int beingRead;

    /** Pieces grow from {@code fewestRows} with the rows that have come, since each has a cost of its own. */
    public Recut(QueryContext context, Source input, int fewestRows) {
        this.context = context;
        this.input = input;
        this.fewestRows = fewestRows;
        memory = context.reserve("rows that wait for a worker");
    }

    @Override
    public int parallelism() {
        return input.parallelism() == 0 ? 0 : context.parallelism();
    }

    @Override
    public Reader open() {
        return new PieceReader(input.open());
    }

    @Override
    public void close() {
        memory.close();
        input.close();
    }

    private synchronized boolean setAside(Batch piece) {
        long withPiece = waitingBytes + bytesOf(piece);
        if (waitingBytes >= MAX_WAITING_BYTES || !memory.tryResize(withPiece)) {
            return false;
        }
        waiting.add(piece);
        waitingBytes = withPiece;
        notifyAll();
        return true;
    }

    private static long bytesOf(Batch piece) {
        return piece.size()
                + piece.columns().stream().mapToLong(Vector::flatBytes).sum();
    }

    private synchronized void countReaders(int change) {
        beingRead += change;
        notifyAll();
    }

    /** Null if there is none. With {@code patient}, it waits as long as a worker may still set one aside. */
    private synchronized @Nullable Batch take(boolean patient) {
        context.waitOn(this, () -> !patient || !waiting.isEmpty() || beingRead == 0);
        Batch piece = waiting.poll();
        waitingBytes -= piece == null ? 0 : bytesOf(piece);
        memory.resize(waitingBytes);
        return piece;
    }

    private final class PieceReader implements Reader {
        private final Reader whole;
        private int wholeMorsel;
        private @Nullable Batch piece;

        PieceReader(Reader whole) {
            this.whole = whole;
        }

        @Override
        public int claim() {
            synchronized (claiming) {
                piece = take(false);
                if (piece == null && wholeMorsel != NO_MORSEL) {
                    wholeMorsel = whole.claim();
                }
                if (piece == null && wholeMorsel != NO_MORSEL) {
                    countReaders(1);
                    return nextMorsel++;
                }
                piece = piece == null ? take(true) : piece;
                return piece == null ? NO_MORSEL : nextMorsel++;
            }
        }

        @Override
        public void read(int morsel, Operator out) {
            if (piece != null) {
                out.accept(piece);
                return;
            }
            whole.read(wholeMorsel, new Operator() {
                @Override
                public void accept(Batch batch) {
                    long share = rowsSeen.addAndGet(batch.size()) / (PIECES_PER_WORKER * context.parallelism());
                    int rowsEach = Math.clamp(share, fewestRows, Batch.MAX_ROWS);
                    for (int from = 0; from < batch.size() && !out.isSatisfied(); from += rowsEach) {
                        Batch copy = batch.copy(from, Math.min(batch.size(), from + rowsEach));
                        if (!setAside(copy)) {
                            out.accept(copy);
                        }
                    }
                }

                @Override
                public boolean isSatisfied() {
                    return out.isSatisfied();
                }
            });
            countReaders(-1);
        }
    }
}
