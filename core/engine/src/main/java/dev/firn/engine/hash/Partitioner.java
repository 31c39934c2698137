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
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One worker's means of splitting rows by the hash of their keys, into batches that the receiver may keep. Rows are
 * collected first, so that those batches are not tiny.
 */
public final class Partitioner implements Operator {
    public static final int COUNT = 128;

    private static final int SHIFT = Long.numberOfLeadingZeros(COUNT - 1);
    private static final int COLLECTED_ROWS = 1 << 16;
    private static final int MIN_COLLECTED_ROWS = 1 << 14;
    private static final int COLLECTED_BYTES = 24 << 20;
    /** Every partition would otherwise keep, and do work in proportion to, the whole of a large dictionary. */
    private static final int MAX_DICTIONARY_KEPT = CommonDictionary.MAX_ENTRIES + 1;

    /** Takes a partition's rows. */
    public interface Receiver {
        void accept(int partition, Batch rows);
    }

    private final List<Lane> lanes;
    private final int[] keyPositions;
    private final Receiver receiver;
    private BatchBuffer collected;
    private long[] hashes = {};
    private byte[] partitionOfRow = {};
    private int[] rows = {};

    public Partitioner(List<Lane> lanes, int[] keyPositions, Receiver receiver) {
        this.lanes = lanes;
        this.keyPositions = keyPositions;
        this.receiver = receiver;
        collected = new BatchBuffer(lanes);
    }

    /** Sorts the rows by partition into {@code rows}, and gives where each partition starts, and last the end. */
    public static int[] split(Batch keys, long[] hashes, int[] rows) {
        byte[] partitions = new byte[keys.size()];
        assign(keys, hashes, partitions, 0);
        return sort(partitions, keys.size(), rows);
    }

    private static void assign(Batch keys, long[] hashes, byte[] partitions, int at) {
        RowHasher.hash(keys, hashes);
        for (int row = 0; row < keys.size(); row++) {
            partitions[at + row] = (byte) (hashes[row] >>> SHIFT);
        }
    }

    private static int[] sort(byte[] partitions, int count, int[] rows) {
        int[] starts = new int[COUNT + 1];
        for (int row = 0; row < count; row++) {
            starts[partitions[row]]++;
        }
        for (int partition = 1; partition <= COUNT; partition++) {
            starts[partition] += starts[partition - 1];
        }
        for (int row = count - 1; row >= 0; row--) {
            rows[--starts[partitions[row]]] = row;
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
        int size = collected.size() + batch.size();
        hashes = hashes.length < batch.size() ? new long[batch.size()] : hashes;
        partitionOfRow = partitionOfRow.length < size ? Arrays.copyOf(partitionOfRow, 2 * size) : partitionOfRow;
        assign(Layout.pick(batch, keyPositions), hashes, partitionOfRow, collected.size());
        collected.append(batch);
        boolean isHeavy = collected.retainedBytes() > COLLECTED_BYTES;
        if (isHeavy
                || size + Batch.MAX_ROWS > COLLECTED_ROWS
                || (size >= MIN_COLLECTED_ROWS && collected.view().mostTextBytes() >= Batch.CACHED_TEXT_BYTES)) {
            finish();
            collected = isHeavy ? new BatchBuffer(lanes) : collected;
        }
    }

    @Override
    public void finish() {
        Batch all = collected.view();
        rows = rows.length < all.size() ? new int[all.size()] : rows;
        int[] starts = sort(partitionOfRow, all.size(), rows);
        int[] cuts = IntStream.concat(
                        Arrays.stream(starts), IntStream.iterate(0, at -> at < all.size(), at -> at + Batch.MAX_ROWS))
                .sorted()
                .distinct()
                .toArray();
        List<Batch> pieces = all.rearranged(rows, cuts);
        collected.clear();
        for (int piece = 0; piece < pieces.size(); piece++) {
            receiver.accept(partitionOfRow[rows[cuts[piece]]], pieces.get(piece));
        }
    }
}
