package dev.firn.engine.spill;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.QueryContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies of batches, in memory as long as the budget allows and on disk after that. One thread adds; any may read. */
public final class HeldBatches implements AutoCloseable {
    /** The budget is asked after this many bytes, not for every batch. */
    private static final long STEP_BYTES = 256 << 10;

    private final QueryContext context;
    private final Reservation memory;
    private final List<Held> inMemory = new ArrayList<>();
    private @Nullable SpillFile file;
    private long bytes;
    private long unreserved;
    private long working;

    /** {@code purpose} names the holder in an out-of-memory error. */
    public HeldBatches(QueryContext context, String purpose) {
        this.context = context;
        this.memory = context.reserve(purpose);
    }

    /** One of the batches. */
    public final class Held {
        private final int rows;
        private @Nullable Batch batch;
        private long position;

        private Held(Batch batch) {
            this.batch = batch;
            rows = batch.size();
        }

        public int rows() {
            return rows;
        }

        /** It may be kept. */
        public Batch read() {
            return batch != null ? batch : Objects.requireNonNull(file).read(position);
        }
    }

    public Held add(Batch batch) {
        return keep(batch.copy(0, batch.size()));
    }

    /** Takes a batch that will not change, without copying it. */
    public Held keep(Batch batch) {
        Held held = new Held(batch);
        inMemory.add(held);
        long size = batch.columns().stream()
                .mapToLong(column -> column instanceof DictionaryVector ? 5L * column.size() : column.flatBytes())
                .sum();
        bytes += size;
        unreserved += size;
        if (unreserved >= STEP_BYTES) {
            makeRoom(working);
        }
        return held;
    }

    /** Reserves what is held and that much more for the caller, spilling if need be. False if even that is no help. */
    public boolean makeRoom(long workingBytes) {
        working = workingBytes;
        unreserved = 0;
        if (memory.tryResize(bytes + workingBytes)) {
            return true;
        }
        for (Held held : inMemory) {
            if (file == null) {
                file = SpillFile.of(context);
            }
            held.position = file.append(held.read());
            held.batch = null;
        }
        inMemory.clear();
        bytes = 0;
        memory.resize(0);
        return memory.tryResize(workingBytes);
    }

    public boolean hasSpilled() {
        return file != null;
    }

    @Override
    public void close() {
        inMemory.forEach(held -> held.batch = null);
        inMemory.clear();
        memory.close();
        if (file != null) {
            file.close();
        }
    }
}
