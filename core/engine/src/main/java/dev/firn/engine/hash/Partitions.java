package dev.firn.engine.hash;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Counters.Counter;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.spill.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows on disk, split by the hash of their keys so that each part can be worked on alone. */
public final class Partitions implements AutoCloseable {

    private final QueryContext context;
    private final Counters counters;
    private final List<Lane> lanes;
    private final int[] keyPositions;
    private final Map<Integer, List<Long>> positions = new ConcurrentHashMap<>();

    private @Nullable SpillFile file;

    public Partitions(QueryContext context, Counters counters, List<Lane> lanes, int[] keyPositions) {
        this.context = context;
        this.counters = counters;
        this.lanes = lanes;
        this.keyPositions = keyPositions;
        context.onClose(this::close);
    }

    /** One worker's way to add rows. They are all on disk after its {@code finish}. */
    public Operator open() {
        return new Partitioner(lanes, keyPositions, this::write);
    }

    public void write(int partition, Batch rows) {
        long position = file().append(rows);
        synchronized (this) {
            positions.computeIfAbsent(partition, _ -> new ArrayList<>()).add(position);
        }
    }

    public boolean isEmpty(int partition) {
        return !positions.containsKey(partition);
    }

    /** Reads a partition back, once every writer has finished. */
    public void read(int partition, Consumer<Batch> out) {
        for (long position : positions.getOrDefault(partition, List.of())) {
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
}
