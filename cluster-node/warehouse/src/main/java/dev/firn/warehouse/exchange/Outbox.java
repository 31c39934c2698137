package dev.firn.warehouse.exchange;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.pipeline.Operator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One worker's end of an exchange: it gathers rows into full batches, one for each destination. */
final class Outbox implements Operator {
    private static final long MAX_BATCH_BYTES = 1 << 20;

    private final List<Lane> lanes;
    private final Routers.@Nullable Router router;
    private final Dispatch dispatch;
    private final BatchBuffer[] buffers;
    private final int[] destinations = new int[Batch.MAX_ROWS];
    private final int[] rows = new int[Batch.MAX_ROWS];
    private int morsel;

    @FunctionalInterface
    interface Dispatch {
        void send(int destination, int morsel, Batch batch);
    }

    /** Without a router there is one destination. */
    Outbox(List<Lane> lanes, int destinationCount, Routers.@Nullable Router router, Dispatch dispatch) {
        this.lanes = lanes;
        this.router = router;
        this.dispatch = dispatch;
        buffers = Stream.generate(() -> new BatchBuffer(lanes))
                .limit(destinationCount)
                .toArray(BatchBuffer[]::new);
    }

    @Override
    public void beginMorsel(int number) {
        morsel = number;
    }

    @Override
    public void accept(Batch batch) {
        if (router != null) {
            router.route(batch, destinations);
        }
        for (int destination = 0; destination < buffers.length; destination++) {
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                rows[count] = row;
                count += destinations[row] == destination ? 1 : 0;
            }
            if (buffers[destination].size() + count > Batch.MAX_ROWS) {
                flush(destination);
            }
            buffers[destination].gather(batch, rows, 0, count);
            if (buffers[destination].retainedBytes() > MAX_BATCH_BYTES) {
                flush(destination);
                buffers[destination] = new BatchBuffer(lanes);
            }
        }
    }

    @Override
    public void endMorsel() {
        for (int destination = 0; destination < buffers.length; destination++) {
            flush(destination);
        }
    }

    private void flush(int destination) {
        if (buffers[destination].size() > 0) {
            dispatch.send(destination, morsel, buffers[destination].view());
            buffers[destination].clear();
        }
    }
}
