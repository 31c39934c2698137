package dev.firn.engine.join;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.hash.Partitions;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Sink;
import dev.firn.sql.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects a join's right input: in memory, or in partitions on disk from the moment that memory runs out. */
final class BuildInput implements Sink {
    private static final int CHUNK_ROWS = 16 * Batch.MAX_ROWS;
    /** The table copies the rows into whole columns and adds its index. */
    private static final int INDEX_BYTES_PER_ROW = 24;
    /** Keeps each of the table's arrays within Java's limit. */
    private static final long MAX_COLUMN_BYTES = 1L << 30;

    private final JoinShape shape;
    private final Reservation memory;
    private final Partitions partitions;
    private final List<Chunk> chunks = new ArrayList<>();
    private final long[] columnBytes;
    private long rows;
    private long bytes;
    private boolean hasNullKey;
    private boolean spilled;

    private record Chunk(int morsel, Batch rows) {}

    BuildInput(JoinShape shape, Reservation memory, Partitions partitions) {
        this.shape = shape;
        this.memory = memory;
        this.partitions = partitions;
        columnBytes = new long[shape.kept.length];
    }

    synchronized boolean spilled() {
        return spilled;
    }

    synchronized Probe.BuildSummary summary() {
        return new Probe.BuildSummary(rows == 0, hasNullKey);
    }

    /** Hands over the rows in memory, in the input's order. If that is the keys' order, they need no list by key. */
    synchronized List<Batch> takeChunks() {
        List<Batch> taken = chunks.stream()
                .sorted(Comparator.comparingInt(Chunk::morsel))
                .map(Chunk::rows)
                .toList();
        chunks.clear();
        return taken;
    }

    /** Keeps a chunk, and says whether all that is kept must now go to disk. */
    private synchronized boolean keep(int morsel, Batch chunk) {
        chunks.add(new Chunk(morsel, chunk));
        rows += chunk.size();
        if (shape.kind == Plan.JoinKind.NULL_AWARE_MARK
                && chunk.column(shape.buildKeys[0]).nulls() != null) {
            hasNullKey |= IntStream.range(0, chunk.size()).anyMatch(chunk.column(shape.buildKeys[0])::isNull);
        }
        boolean tooLong = rows > MAX_COLUMN_BYTES;
        for (int column = 0; column < columnBytes.length; column++) {
            long size = chunk.column(column).flatBytes();
            columnBytes[column] += chunk.column(column).lane() == Lane.BYTES ? size : 0;
            tooLong |= columnBytes[column] > MAX_COLUMN_BYTES;
            bytes += size;
        }
        long needed = 2 * bytes + INDEX_BYTES_PER_ROW * rows;
        if (shape.keys.isEmpty()) {
            memory.resize(needed);
        } else if (spilled || tooLong || !memory.tryResize(needed)) {
            spilled = true;
            memory.close();
        }
        return spilled;
    }

    /** Counts the rows without a NULL key that equals nothing, and lists them if they may not be all. */
    private int listMatchable(Batch batch, int[] rowsOut) {
        Batch keys = Layout.pick(batch, shape.buildKeys);
        if (keys.columns().stream().allMatch(key -> key.nulls() == null)) {
            return batch.size();
        }
        int[] marks = new int[batch.size()];
        shape.dropNullKeys(keys, marks);
        int count = 0;
        for (int row = 0; row < marks.length; row++) {
            rowsOut[count] = row;
            count += 1 + marks[row];
        }
        return count;
    }

    @Override
    public Operator open() {
        return new Operator() {
            private final BatchBuffer buffer = new BatchBuffer(Layout.lanes(shape.build.columns()));
            private final int[] listed = new int[Batch.MAX_ROWS];
            private @Nullable Operator disk;
            private int morsel;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
            }

            @Override
            public void accept(Batch batch) {
                Batch kept = Layout.pick(batch, shape.kept);
                int count = shape.keepsEveryBuildRow() ? kept.size() : listMatchable(kept, listed);
                if (count == kept.size()) {
                    buffer.append(kept);
                } else {
                    buffer.gather(kept, listed, 0, count);
                }
                if (buffer.size() >= CHUNK_ROWS) {
                    endMorsel();
                }
            }

            // A chunk stays within one morsel, and so within one dictionary.
            @Override
            public void endMorsel() {
                if (buffer.size() > 0) {
                    Batch exact = buffer.view().copy(0, buffer.size());
                    buffer.clear();
                    if (keep(morsel, exact)) {
                        disk = disk == null ? partitions.open() : disk;
                        takeChunks().forEach(disk::accept);
                    }
                }
            }

            @Override
            public void finish() {
                if (disk != null) {
                    disk.finish();
                }
            }
        };
    }
}
