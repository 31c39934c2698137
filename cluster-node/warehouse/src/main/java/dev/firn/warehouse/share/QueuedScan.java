package dev.firn.warehouse.share;

import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.scan.TableScan;
import java.util.List;
import java.util.function.IntFunction;

/** The part of a table scan that a node's queue gives it. */
public final class QueuedScan implements Source {
    private final TableScan whole;
    private final PieceQueue queue;
    private final IntFunction<List<Integer>> steal;
    private int claimed;
    /** The whole scan's morsels that are left of the current piece. */
    private int next;

    private int end;

    public QueuedScan(TableScan whole, PieceQueue queue, IntFunction<List<Integer>> steal) {
        this.whole = whole;
        this.queue = queue;
        this.steal = steal;
        whole.expectOnly(morsel -> queue.holds(queue.pieces.pieceOf(morsel)));
    }

    @Override
    public int parallelism() {
        return whole.parallelism();
    }

    @Override
    public Reader open() {
        Reader reader = whole.open();
        return new Reader() {
            private int ofWhole;

            @Override
            public int claim() {
                synchronized (QueuedScan.this) {
                    while (next == end) {
                        Integer piece = queue.next(steal);
                        if (piece == null) {
                            return NO_MORSEL;
                        }
                        next = queue.pieces.firstMorsel(piece);
                        end = queue.pieces.firstMorsel(piece + 1);
                    }
                    ofWhole = next++;
                    return claimed++;
                }
            }

            @Override
            public void read(int morsel, Operator out) {
                reader.read(ofWhole, out);
            }
        };
    }

    @Override
    public void close() {
        whole.close();
    }
}
