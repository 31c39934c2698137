package dev.firn.engine.write;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.PartitionBuilder;
import dev.firn.columnar.partition.PartitionBuilder.Built;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Sink;
import dev.firn.engine.write.BlockCutter.Block;
import dev.firn.engine.write.BlockCutter.OpenPartition;
import dev.firn.engine.write.BlockCutter.Piece;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows, which hold every column of the table, as new partitions in the order of their morsels. Workers that run
 * ahead of the earliest unfinished morsel wait once their rows take too much memory, and blocks are encoded in the
 * background. If the query ends before {@link #finish} has returned, the files are deleted.
 */
public final class TableWriter implements Sink {
    /** For rows that come outside any morsel, which are written as they arrive. */
    private static final int UNORDERED = -1;

    private final QueryContext context;
    private final WriteTarget target;
    private final List<Lane> lanes;
    private final NewFiles files;
    private final long maxEarlyBytes;
    private final Map<Integer, PartitionVersion> written = new ConcurrentSkipListMap<>();
    /** Rows wait here for long enough that the collector would copy new buffers again and again. */
    private final Queue<BatchBuffer> spare = new ConcurrentLinkedQueue<>();

    // Guarded by this:
    private final BlockCutter cutter;
    private final Map<Integer, List<Piece>> earlyPieces = new HashMap<>();
    private final Set<Integer> endedEarly = new HashSet<>();
    private long earlyBytes;
    private int currentMorsel;

    public TableWriter(QueryContext context, WriteTarget target) {
        this(context, target, new NewFiles(context, target));
    }

    TableWriter(QueryContext context, WriteTarget target, NewFiles files) {
        this.context = context;
        this.target = target;
        this.files = files;
        lanes = target.lanes();
        cutter = new BlockCutter(target);
        maxEarlyBytes = BlockCutter.MAX_BLOCK_BYTES * context.parallelism();
    }

    @Override
    public Operator open() {
        return new Operator() {
            private BatchBuffer buffer = new BatchBuffer(lanes);
            private long bufferedBytes;
            private int morsel = UNORDERED;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
            }

            @Override
            public void accept(Batch batch) {
                refuseNulls(target.columns(), batch);
                buffer.append(batch);
                bufferedBytes += BlockCutter.bytesBeforeEncoding(batch);
                if (buffer.size() >= Batch.MAX_ROWS / 4 || bufferedBytes >= 1 << 20) {
                    flush();
                }
            }

            private void flush() {
                if (buffer.size() > 0) {
                    files.hold(bufferedBytes);
                    encodeInBackground(add(morsel, new Piece(buffer, bufferedBytes)));
                    buffer = Objects.requireNonNullElseGet(spare.poll(), () -> new BatchBuffer(lanes));
                    bufferedBytes = 0;
                }
            }

            @Override
            public void endMorsel() {
                flush();
                encodeInBackground(end(morsel));
                morsel = UNORDERED;
            }

            @Override
            public void finish() {
                flush();
            }
        };
    }

    /** Raises the user's error if the rows have a NULL in a column that takes none. */
    public static void refuseNulls(List<StoredColumn> columns, Batch rows) {
        for (int column = 0; column < columns.size(); column++) {
            refuseNulls(columns.get(column), rows.column(column));
        }
    }

    static void refuseNulls(StoredColumn column, Vector values) {
        boolean[] nulls = column.nullable() ? null : values.nulls();
        for (int row = 0; nulls != null && row < values.size(); row++) {
            if (nulls[row]) {
                throw ErrorCode.NULL_IN_NOT_NULL_COLUMN.error("NULL result in a non-nullable column " + column.name());
            }
        }
    }

    private synchronized List<Block> add(int morsel, Piece piece) {
        context.waitOn(this, () -> morsel <= currentMorsel || earlyBytes <= maxEarlyBytes);
        List<Block> full = new ArrayList<>();
        if (morsel > currentMorsel) {
            earlyPieces.computeIfAbsent(morsel, _ -> new ArrayList<>()).add(piece);
            earlyBytes += piece.bytes();
        } else {
            cutter.add(piece, full);
        }
        return full;
    }

    private synchronized List<Block> end(int morsel) {
        List<Block> full = new ArrayList<>();
        endedEarly.add(morsel);
        while (endedEarly.remove(currentMorsel)) {
            currentMorsel++;
            for (Piece piece : Objects.requireNonNullElse(earlyPieces.remove(currentMorsel), List.<Piece>of())) {
                earlyBytes -= piece.bytes();
                cutter.add(piece, full);
            }
        }
        notifyAll();
        return full;
    }

    private void encodeInBackground(List<Block> blocks) {
        for (Block block : blocks) {
            double fullness = Math.max(
                    (double) block.rows() / Directory.BLOCK_ROWS, (double) block.bytes() / BlockCutter.MAX_BLOCK_BYTES);
            int weight = Math.clamp(Math.round(fullness * NewFiles.FULL_WEIGHT), 1, NewFiles.FULL_WEIGHT);
            files.inBackground(weight, () -> encode(block));
        }
    }

    private void encode(Block block) {
        OpenPartition partition = block.partition();
        PartitionBuilder builder = partition.builder(() -> files.begin(target.columns()));
        partition.encodedBytes.addAndGet(files.addBlock(
                builder,
                block.number(),
                block.batches().stream().map(BatchBuffer::view).toList()));
        if (block.batches().stream().mapToLong(BatchBuffer::retainedBytes).sum() <= 2 * block.bytes()) {
            block.batches().forEach(BatchBuffer::clear);
            spare.addAll(block.batches());
        }
        block.batches().clear();
        files.hold(-block.bytes());
        if (partition.blocksToEncode.decrementAndGet() == 0) {
            Built built = files.finish(builder);
            files.store(built, partition.encodedBytes.get());
            written.put(partition.number, PartitionVersion.of(built.file(), built.rows()));
        }
    }

    /** Comes after the last row, and returns once the files are durable. */
    public TableDelta finish() {
        Block last = lastBlock();
        if (last != null) {
            encode(last);
        }
        Map<String, FileStats> stats = files.handOver();
        return new TableDelta(List.copyOf(written.values()), List.of(), stats);
    }

    private synchronized @Nullable Block lastBlock() {
        context.checkCancelled();
        if (!earlyPieces.isEmpty()) {
            throw new IllegalStateException("Morsel " + currentMorsel + " never ended");
        }
        return cutter.lastBlock();
    }

    /** Deletes the files. Only for when it is certain that no commit names them. */
    public void discard() {
        files.discard();
    }
}
