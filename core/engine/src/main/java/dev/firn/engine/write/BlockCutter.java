package dev.firn.engine.write;

import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.PartitionBuilder;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts rows, given in order, into blocks and partitions. It is not thread-safe. */
final class BlockCutter {
    /** Before encoding, as are the next. */
    static final long MAX_PARTITION_BYTES = 128L << 20;

    static final long MAX_BLOCK_BYTES = 24L << 20;

    /** Rows that the writer owns, and their size before encoding. */
    record Piece(BatchBuffer rows, long bytes) {}

    /** A partition whose blocks are being encoded. */
    static final class OpenPartition {
        final int number;
        final AtomicLong encodedBytes = new AtomicLong();

        /** It starts with the last block in it, so that it cannot reach zero early. */
        final AtomicInteger blocksToEncode = new AtomicInteger(1);

        private @Nullable PartitionBuilder builder;

        OpenPartition(int number) {
            this.number = number;
        }

        /** Made late, since thousands of tiny partitions may be waiting their turn. */
        synchronized PartitionBuilder builder(Supplier<PartitionBuilder> begin) {
            if (builder == null) {
                builder = begin.get();
            }
            return builder;
        }
    }

    record Block(OpenPartition partition, int number, List<BatchBuffer> batches, int rows, long bytes) {}

    private final WriteTarget target;

    private @Nullable OpenPartition partition;
    private int partitionCount;
    private int partitionRows;
    private long partitionBytes;
    private int blockCount;
    private List<BatchBuffer> batches = new ArrayList<>();
    private int blockRows;
    private long blockBytes;

    BlockCutter(WriteTarget target) {
        this.target = target;
    }

    static long bytesBeforeEncoding(Batch rows) {
        long bytes = 0;
        for (Vector column : rows.columns()) {
            bytes += switch (column) {
                case BytesVector text -> 4L * text.size() + text.offsets()[text.size()] - text.offsets()[0];
                case DictionaryVector coded -> coded.spelledOutBytes();
                case WideVector _ -> 16L * rows.size();
                default -> 8L * rows.size();
            };
        }
        return bytes;
    }

    /** A full block is given out only once a further row comes, so that a partition's last is known as such. */
    void add(Piece piece, List<Block> full) {
        int size = piece.rows().size();
        for (int from = 0; from < size; ) {
            boolean partitionIsFull =
                    partitionRows == target.maxPartitionRows() || partitionBytes >= MAX_PARTITION_BYTES;
            if (partitionIsFull || blockRows == Directory.BLOCK_ROWS || blockBytes >= MAX_BLOCK_BYTES) {
                full.add(cut(partitionIsFull));
            }
            int count = Math.min(
                    size - from, Math.min(Directory.BLOCK_ROWS - blockRows, target.maxPartitionRows() - partitionRows));
            long bytes = piece.bytes() * (from + count) / size - piece.bytes() * from / size;
            batches.add(count == size ? piece.rows() : copy(piece.rows().view(), from, count));
            blockRows += count;
            partitionRows += count;
            blockBytes += bytes;
            partitionBytes += bytes;
            from += count;
        }
    }

    private BatchBuffer copy(Batch batch, int from, int count) {
        BatchBuffer buffer = new BatchBuffer(target.lanes());
        buffer.append(batch, from, count);
        return buffer;
    }

    /** Null when there was no row. */
    @Nullable
    Block lastBlock() {
        return blockRows == 0 ? null : cut(true);
    }

    private Block cut(boolean endsPartition) {
        if (partition == null) {
            partition = new OpenPartition(partitionCount++);
        }
        Block block = new Block(partition, blockCount++, batches, blockRows, blockBytes);
        batches = new ArrayList<>();
        blockRows = 0;
        blockBytes = 0;
        if (endsPartition) {
            partition = null;
            partitionRows = 0;
            partitionBytes = 0;
            blockCount = 0;
        } else {
            partition.blocksToEncode.incrementAndGet();
        }
        return block;
    }
}
