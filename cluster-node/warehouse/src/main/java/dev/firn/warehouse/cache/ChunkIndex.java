package dev.firn.warehouse.cache;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import net.openhft.chronicle.map.ChronicleMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Where each cached chunk lies, by the hash of its key, in a Chronicle Map outside the heap. Opening one takes seconds
 * of processor time, so that happens in the background, at the first quiet moment. A map on the heap serves till then.
 */
final class ChunkIndex implements AutoCloseable {
    private static final int MAX_WAITS = 120;

    private final Thread opener;
    private volatile Map<Long, Long> places = new ConcurrentHashMap<>();
    private volatile boolean used;
    private boolean closed;

    ChunkIndex(Path folder, long maxEntries, Duration delay) {
        opener = Thread.ofPlatform().name("firn-cache-index").daemon().start(() -> {
            try {
                if (awaitTurn(delay)) {
                    moveTo(openChronicle(folder, maxEntries));
                }
            } catch (IOException | InterruptedException | RuntimeException | LinkageError failure) {
                LoggerFactory.getLogger(ChunkIndex.class).warn("The cache's index stays on the heap", failure);
            }
        });
    }

    private synchronized boolean awaitTurn(Duration delay) throws InterruptedException {
        int waits = 0;
        do {
            used = false;
            long deadline = System.nanoTime() + delay.toNanos();
            for (long left = delay.toNanos(); !closed && left > 0; left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } while (used && ++waits < MAX_WAITS);
        return !closed;
    }

    private static ChronicleMap<Long, Long> openChronicle(Path folder, long maxEntries) throws IOException {
        Files.createDirectories(folder);
        Path file = folder.resolve("index-" + UUID.randomUUID());
        try {
            return ChronicleMap.of(Long.class, Long.class)
                    .entries(maxEntries)
                    .sparseFile(true)
                    .checksumEntries(false)
                    .skipCloseOnExitHook(true)
                    .createPersistedTo(file.toFile());
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private synchronized void moveTo(ChronicleMap<Long, Long> chronicle) {
        if (closed) {
            chronicle.close();
        } else {
            chronicle.putAll(places);
            places = chronicle;
        }
    }

    /** Waits for the attempt to open the Chronicle Map, and tells whether it is in use. */
    boolean awaitOffHeap() throws InterruptedException {
        opener.join();
        return places instanceof ChronicleMap;
    }

    @Nullable
    Long get(long hash) {
        if (!used) {
            used = true;
        }
        return places.get(hash);
    }

    synchronized void put(long hash, long place) {
        places.put(hash, place);
    }

    synchronized void remove(long hash) {
        places.remove(hash);
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        Map<Long, Long> last = places;
        places = new ConcurrentHashMap<>();
        if (last instanceof ChronicleMap<Long, Long> chronicle) {
            chronicle.close();
        }
    }
}
