package dev.firn.engine.hash;

import dev.firn.columnar.encoding.CommonDictionary;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One worker's means of splitting rows by the hash of their keys, into batches that the receiver may keep. */
public final class Partitioner implements Operator {
    public static final int COUNT = 128;

    private static final int SHIFT = Long.numberOfLeadingZeros(COUNT - 1);
    private static final int BUFFER_BYTES = 256 << 10;
    /** Every partition would otherwise keep, and do work in proportion to, the whole of a large dictionary. */
    private static final int MAX_DICTIONARY_KEPT = CommonDictionary.MAX_ENTRIES + 1;

    /** Takes a partition's rows. */
    public interface Receiver {
        void accept(int partition, Batch rows);
    }

    private final List<Lane> lanes;
    private final int[] keyPositions;
    private final Receiver receiver;
    private final @Nullable BatchBuffer[] buffers = new BatchBuffer[COUNT];
    private int[] rows = {};
    private long[] hashes = {};

    public Partitioner(List<Lane> lanes, int[] keyPositions, Receiver receiver) {
        this.lanes = lanes;
        this.keyPositions = keyPositions;
        this.receiver = receiver;
    }

    /** Sorts the rows by partition into {@code rows}, and gives where each partition starts, and last the end. */
    public static int[] split(Batch keys, long[] hashes, int[] rows) {
        RowHasher.hash(keys, hashes);
        int[] starts = new int[COUNT + 1];
        for (int row = 0; row < keys.size(); row++) {
            starts[(int) (hashes[row] >>> SHIFT)]++;
        }
        for (int partition = 1; partition <= COUNT; partition++) {
            starts[partition] += starts[partition - 1];
        }
        for (int row = keys.size() - 1; row >= 0; row--) {
            rows[--starts[(int) (hashes[row] >>> SHIFT)]] = row;
        }
        return starts;
    }

    public static Batch withoutLargeDictionaries(Batch batch) {
        return new Batch(
                batch.size(),
                batch.columns().stream()
                        .map(Partitioner::withoutLargeDictionary)
                        .toList());
    }

    private static Vector withoutLargeDictionary(Vector vector) {
        if (!(vector instanceof DictionaryVector coded) || coded.dictionary().size() <= MAX_DICTIONARY_KEPT) {
            return vector;
        }
        BytesBuffer flat = new BytesBuffer();
        flat.append(vector, 0, vector.size());
        flat.flatten();
        return flat.view();
    }

    @Override
    public void accept(Batch input) {
        Batch batch = withoutLargeDictionaries(input);
        if (rows.length < batch.size()) {
            rows = new int[batch.size()];
            hashes = new long[batch.size()];
        }
        int[] starts = split(Layout.pick(batch, keyPositions), hashes, rows);
        for (int partition = 0; partition < COUNT; partition++) {
            for (int from = starts[partition]; from < starts[partition + 1]; ) {
                BatchBuffer buffer = buffer(partition);
                int count = Math.min(starts[partition + 1] - from, Batch.MAX_ROWS - buffer.size());
                buffer.gather(batch, rows, from, count);
                from += count;
                if (buffer.size() == Batch.MAX_ROWS || buffer.retainedBytes() > BUFFER_BYTES) {
                    flush(partition);
                }
            }
        }
    }

    private BatchBuffer buffer(int partition) {
        BatchBuffer buffer = buffers[partition];
        if (buffer == null) {
            buffer = new BatchBuffer(lanes);
            buffers[partition] = buffer;
        }
        return buffer;
    }

    /** The buffer is used again, so it stays in the cache and need not grow twice. */
    private void flush(int partition) {
        BatchBuffer buffer = buffers[partition];
        if (buffer != null && buffer.size() > 0) {
            BatchBuffer exact = new BatchBuffer(lanes);
            exact.append(buffer.view());
            buffer.clear();
            buffers[partition] = buffer.retainedBytes() > BUFFER_BYTES ? null : buffer;
            receiver.accept(partition, exact.view());
        }
    }

    @Override
    public void finish() {
        IntStream.range(0, COUNT).forEach(this::flush);
    }
}
