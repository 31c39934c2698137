package dev.firn.engine.write;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.MaskFile;
import dev.firn.columnar.partition.PartitionBuilder;
import dev.firn.columnar.partition.PartitionBuilder.Built;
import dev.firn.columnar.partition.PartitionBuilder.Workspace;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.cache.ChunkCache;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.QueryContext;
import java.lang.ref.SoftReference;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** The files that one statement writes to one table, and the background work of encoding and storing them. */
final class NewFiles {
    /** The weight of a task that keeps a core busy. Lighter ones mostly wait for the store, so more of them run. */
    static final int FULL_WEIGHT = 8;

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("firn-writer-", 1).daemon().factory());

    /** Kept between statements, since fresh arrays of a megabyte each cost a small one much of its time. */
    private static final BlockingQueue<SoftReference<Workspace>> WORKSPACES =
            new ArrayBlockingQueue<>(2 * Runtime.getRuntime().availableProcessors());

    private final QueryContext context;
    private final WriteTarget target;
    private final int permitCount;
    private final Semaphore permits;

    private final Map<String, FileStats> stats = new ConcurrentHashMap<>();
    private final Reservation memory;
    private long heldBytes;
    private volatile boolean handedOver;

    NewFiles(QueryContext context, WriteTarget target) {
        this.context = context;
        this.target = target;
        permitCount = FULL_WEIGHT * context.parallelism();
        permits = new Semaphore(permitCount, true);
        context.onClose(() -> {
            if (!handedOver) {
                discard();
            }
        });
        memory = context.reserve("writing a table");
    }

    /** Accounts for memory taken, or given back if negative. */
    synchronized void hold(long bytes) {
        heldBytes += bytes;
        memory.resize(heldBytes);
    }

    /** Waits while there is too much other work. An error fails the query. */
    void inBackground(int weight, Runnable task) {
        permits.acquireUninterruptibly(weight);
        THREADS.execute(() -> {
            try {
                context.checkCancelled();
                task.run();
            } catch (RuntimeException | Error failure) {
                context.cancel(failure);
            } finally {
                permits.release(weight);
            }
        });
    }

    PartitionBuilder begin(List<StoredColumn> columns) {
        return new PartitionBuilder(target.newKey().get(), columns);
    }

    /** Encodes a block, fills the cache with it, and gives the bytes that it holds until the file is stored. */
    long addBlock(PartitionBuilder builder, int block, List<Batch> batches) {
        ChunkCache cache = target.storage().chunks();
        long bytes = withWorkspace(workspace -> builder.addBlock(
                block,
                batches,
                workspace,
                (field, light) -> cache.put(target.storage().key(builder.key(), field, block), light)
                        .close()));
        hold(bytes);
        return bytes;
    }

    Built finish(PartitionBuilder builder) {
        return withWorkspace(builder::finish);
    }

    private static <T> T withWorkspace(Function<Workspace, T> work) {
        Workspace workspace =
                Optional.ofNullable(WORKSPACES.poll()).map(SoftReference::get).orElseGet(Workspace::new);
        T result = work.apply(workspace);
        var _ = WORKSPACES.offer(new SoftReference<>(workspace));
        return result;
    }

    void store(Built built, long bytesHeld) {
        put(built.file(), built.parts(), built.stats());
        target.storage().remember(built.directory());
        hold(-bytesHeld);
    }

    StoredFile storeMask(BitSet deleted) {
        String key = target.newKey().get();
        byte[] bytes = MaskFile.encode(key, deleted);
        StoredFile file = new StoredFile(key, bytes.length);
        inBackground(1, () -> put(file, List.of(bytes), FileStats.NONE));
        return file;
    }

    private void put(StoredFile file, List<byte[]> parts, FileStats fileStats) {
        // Noted first, since a put that reports failure may still have left the file.
        stats.put(file.key(), fileStats);
        target.storage().store().put(file.key(), parts);
        context.counters().add(Counters.Counter.BYTES_WRITTEN, file.bytes());
    }

    /** Waits until every file is durable. From then on they are the caller's to commit or discard. */
    Map<String, FileStats> handOver() {
        awaitBackground();
        context.checkCancelled();
        handedOver = true;

        return Map.copyOf(stats);
    }

    private void awaitBackground() {
        permits.acquireUninterruptibly(permitCount);
        permits.release(permitCount);
    }

    void discard() {
        awaitBackground();
        try {
            for (String key : stats.keySet()) {
                target.storage().store().delete(key);
            }
        } catch (FirnException failure) {
            // The statement's own error matters more, and files that no commit names do no harm.
            LoggerFactory.getLogger(NewFiles.class).warn("Cannot delete the files of a failed statement", failure);
        }
    }
}
