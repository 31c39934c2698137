package dev.firn.engine.window;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.hash.RowHasher;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Relay;
import java.util.ArrayList;
import java.util.List;

/** Adds a last column, a short hash of some keys. It is far quicker to sort by than text or several keys. */
final class Buckets extends Relay {
    /** Two passes of the radix sort. */
    private static final int BITS = 22;

    private static final long MASK = (1L << BITS) - 1;

    private final int[] keyPositions;
    private final long[] hashes = new long[Batch.MAX_ROWS];

    Buckets(int[] keyPositions, Operator next) {
        super(next);
        this.keyPositions = keyPositions;
    }

    @Override
    public void accept(Batch batch) {
        RowHasher.hash(Layout.pick(batch, keyPositions), hashes);
        for (int row = 0; row < batch.size(); row++) {
            // The top bits may have chosen the node.
            hashes[row] = (hashes[row] >>> BITS) & MASK;
        }
        List<Vector> columns = new ArrayList<>(batch.columns());
        columns.add(new LongVector(batch.size(), hashes, null, 0, MASK));
        next.accept(new Batch(batch.size(), columns));
    }
}
