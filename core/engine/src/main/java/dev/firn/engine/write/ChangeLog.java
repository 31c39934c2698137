package dev.firn.engine.write;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.spill.SpillFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statement's updates and deletes, grouped by partition, in memory or on disk. */
final class ChangeLog {
    /** Some changes to one partition, and their size before encoding. */
    record Entry(Supplier<Batch> rows, int count, long bytes) {}

    private final QueryContext context;
    private final List<Lane> lanes;
    private final Map<Integer, List<Entry>> entries = new TreeMap<>();
    private @Nullable SpillFile spillFile;

    ChangeLog(QueryContext context, List<Lane> lanes) {
        this.context = context;
        this.lanes = lanes;
    }

    Recorder openRecorder() {
        return new Recorder();
    }

    synchronized List<Integer> partitions() {
        return List.copyOf(entries.keySet());
    }

    synchronized List<Entry> take(int partition) {
        return Objects.requireNonNull(entries.remove(partition));
    }

    private synchronized void add(int partition, Entry entry) {
        entries.computeIfAbsent(partition, _ -> new ArrayList<>()).add(entry);
    }

    private synchronized SpillFile spillFile() {
        if (spillFile == null) {
            spillFile = SpillFile.of(context);
        }
        return spillFile;
    }

    /** One worker's way into the log. */
    final class Recorder {
        private record Held(int partition, Batch rows) {}

        private final Reservation memory = context.reserve("the changes of a statement");
        private final Map<Integer, BatchBuffer> open = new HashMap<>();
        private final List<Held> held = new ArrayList<>();
        private long heldBytes;

        /** Takes the listed rows, and may reorder the list. */
        void record(Batch batch, int[] rows, int count) {
            long[] ids = ChangeWriter.longs(batch, ChangeWriter.ROW_ID_COLUMN);
            groupByPartition(ids, rows, count);
            for (int from = 0, to = 0; from < count; from = to) {
                int partition = partitionOf(ids[rows[from]]);
                while (to < count && partitionOf(ids[rows[to]]) == partition) {
                    to++;
                }
                BatchBuffer buffer = open.computeIfAbsent(partition, _ -> new BatchBuffer(lanes));
                heldBytes -= buffer.size() == 0 ? 0 : buffer.retainedBytes();
                buffer.gather(batch, rows, from, to - from);
                heldBytes += buffer.retainedBytes();
                if (buffer.size() >= Batch.MAX_ROWS / 2) {
                    held.add(new Held(partition, buffer.view()));
                    open.remove(partition);
                }
            }
            if (!memory.tryResize(heldBytes)) {
                SpillFile file = spillFile();
                release(changes -> {
                    long position = file.append(changes);
                    return () -> file.read(position);
                });
                heldBytes = 0;
                memory.resize(0);
            }
        }

        void finish() {
            release(changes -> () -> changes);
        }

        private void release(Function<Batch, Supplier<Batch>> keep) {
            open.forEach((partition, buffer) -> held.add(new Held(partition, buffer.view())));
            open.clear();
            for (Held changes : held) {
                add(
                        changes.partition(),
                        new Entry(
                                keep.apply(changes.rows()),
                                changes.rows().size(),
                                BlockCutter.bytesBeforeEncoding(changes.rows())));
            }
            held.clear();
        }
    }

    private static int partitionOf(long rowId) {
        return (int) (rowId >>> 32);
    }

    private static void groupByPartition(long[] ids, int[] rows, int count) {
        long differences = 0;
        for (int index = 1; index < count; index++) {
            differences |= ids[rows[index]] ^ ids[rows[0]];
        }
        if (partitionOf(differences) == 0) {
            return;
        }
        long[] keys = new long[count];
        for (int index = 0; index < count; index++) {
            keys[index] = ((long) partitionOf(ids[rows[index]]) << 32) | rows[index];
        }
        Arrays.sort(keys);
        for (int index = 0; index < count; index++) {
            rows[index] = (int) keys[index];
        }
    }
}
