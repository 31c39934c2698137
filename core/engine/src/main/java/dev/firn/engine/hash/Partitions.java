package dev.firn.engine.hash;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Counters.Counter;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.spill.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows on disk, split by the hash of their keys so that each part can be worked on alone. */
public final class Partitions implements AutoCloseable {
    public static final int COUNT = 128;

    private static final int SHIFT = Long.numberOfLeadingZeros(COUNT - 1);
    private static final int BUFFER_BYTES = 128 << 10;

    private final QueryContext context;
    private final Counters counters;
    private final List<Lane> lanes;
    private final int[] keyPositions;
    private final List<List<Long>> positions =
            Stream.<List<Long>>generate(ArrayList::new).limit(COUNT).toList();
    private @Nullable SpillFile file;

    public Partitions(QueryContext context, Counters counters, List<Lane> lanes, int[] keyPositions) {
        this.context = context;
        this.counters = counters;
        this.lanes = lanes;
        this.keyPositions = keyPositions;
        context.onClose(this::close);
    }

    /** Sorts the rows by partition into {@code rows}, and gives where each partition starts, and last the end. */
    public static int[] split(Batch keys, int[] rows) {
        long[] hashes = new long[keys.size()];
        RowHasher.hash(keys, hashes);
        int[] starts = new int[COUNT + 1];
        for (long hash : hashes) {
            starts[(int) (hash >>> SHIFT)]++;
        }
        for (int partition = 1; partition <= COUNT; partition++) {
            starts[partition] += starts[partition - 1];
        }
        for (int row = hashes.length - 1; row >= 0; row--) {
            rows[--starts[(int) (hashes[row] >>> SHIFT)]] = row;
        }
        return starts;
    }

    /** One worker's way to add rows. They are all on disk after its {@code finish}. */
    public Operator open() {
        return new Writer();
    }

    public synchronized boolean isEmpty(int partition) {
        return positions.get(partition).isEmpty();
    }

    /** Reads a partition back, once every writer has finished. */
    public void read(int partition, Consumer<Batch> out) {
        for (long position : positions.get(partition)) {
            context.checkCancelled();
            out.accept(file().read(position));
        }
    }

    private synchronized SpillFile file() {
        if (file == null) {
            file = new SpillFile(context.spillFolder());
        }
        return file;
    }

    @Override
    public synchronized void close() {
        if (file != null) {
            counters.add(Counter.BYTES_SPILLED, file.bytes());
            file.close();
            file = null;
        }
    }

    private final class Writer implements Operator {
        private final @Nullable BatchBuffer[] buffers = new BatchBuffer[COUNT];

        @Override
        public void accept(Batch batch) {
            int[] rows = new int[batch.size()];
            int[] starts = split(Layout.pick(batch, keyPositions), rows);
            for (int partition = 0; partition < COUNT; partition++) {
                for (int from = starts[partition]; from < starts[partition + 1]; ) {
                    BatchBuffer buffer = buffers[partition];
                    if (buffer == null) {
                        buffer = new BatchBuffer(lanes);
                        buffers[partition] = buffer;
                    }
                    int count = Math.min(starts[partition + 1] - from, Batch.MAX_ROWS - buffer.size());
                    buffer.gather(batch, rows, from, count);
                    from += count;
                    if (buffer.size() == Batch.MAX_ROWS || buffer.retainedBytes() > BUFFER_BYTES) {
                        flush(partition);
                    }
                }
            }
        }

        private void flush(int partition) {
            BatchBuffer buffer = buffers[partition];
            if (buffer != null) {
                buffers[partition] = null;
                long position = file().append(buffer.view());
                synchronized (Partitions.this) {
                    positions.get(partition).add(position);
                }
            }
        }

        @Override
        public void finish() {
            IntStream.range(0, COUNT).forEach(this::flush);
        }
    }
}
