package dev.firn.engine.pipeline;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import java.util.List;
import java.util.function.ToIntBiFunction;

/** A step that passes on some of each batch's rows. */
public final class SelectedRows extends Relay {
    private final ToIntBiFunction<Batch, int[]> selector;
    private final BatchBuffer passed;
    private final int[] rows = new int[Batch.MAX_ROWS];

    /** {@code selector} gives how many rows pass, and lists them unless that is all. */
    public SelectedRows(Operator next, List<Lane> lanes, ToIntBiFunction<Batch, int[]> selector) {
        super(next);
        this.selector = selector;
        passed = new BatchBuffer(lanes);
    }

    @Override
    public void accept(Batch batch) {
        int count = selector.applyAsInt(batch, rows);
        if (count == batch.size()) {
            next.accept(batch);
        } else if (count > 0) {
            passed.clear();
            passed.gather(batch, rows, 0, count);
            next.accept(passed.view());
        }
    }
}
