package dev.firn.engine.scan;

import dev.firn.columnar.store.Transfers;
import dev.firn.engine.cache.ChunkCache;
import dev.firn.engine.cache.Storage;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Hides a remote store's latency from one scan. Each miss in the cache starts fetching, all at once, what the next few
 * morsels will read. A scan that never misses never starts it.
 */
final class ReadAhead {
    /** Bounds what is held, since a morsel is at most a block. */
    private static final int MORSELS_AHEAD = 12;

    private final Storage storage;
    private final int morselCount;
    private final IntConsumer visit;
    private final Map<Integer, Map<ChunkCache.Key, Future<byte[]>>> fetches = new ConcurrentHashMap<>();
    private int nextMorsel;

    /** {@code visit} calls {@link #request} for each chunk that a morsel is expected to read. */
    ReadAhead(Storage storage, int morselCount, IntConsumer visit) {
        this.storage = storage;
        this.morselCount = morselCount;
        this.visit = visit;
    }

    /** The packed chunk, for a worker that did not find it in the cache. */
    byte[] fetch(int morsel, StoredChunk chunk) {
        advance(morsel);
        Future<byte[]> started = start(morsel, chunk);
        return started == null ? chunk.fetch(storage.store()) : Transfers.await(started);
    }

    private synchronized void advance(int morsel) {
        for (nextMorsel = Math.max(nextMorsel, morsel);
                nextMorsel < Math.min(morselCount, morsel + MORSELS_AHEAD);
                nextMorsel++) {
            int ahead = nextMorsel;
            fetches.put(ahead, new ConcurrentHashMap<>());
            // An error here is dropped: the worker meets it too, if it comes to need that file.
            Thread.startVirtualThread(new FutureTask<Void>(() -> visit.accept(ahead), null));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It is kept for the worker, which gets its result or its error.
    void request(int morsel, StoredChunk chunk) {
        start(morsel, chunk);
    }

    /** Null if the morsel is not being read ahead. */
    private @Nullable Future<byte[]> start(int morsel, StoredChunk chunk) {
        Map<ChunkCache.Key, Future<byte[]>> ofMorsel = fetches.get(morsel);
        return ofMorsel == null
                ? null
                : ofMorsel.computeIfAbsent(chunk.key(storage), _ -> {
                    FutureTask<byte[]> task = new FutureTask<>(() -> chunk.fetch(storage.store()));
                    Thread.startVirtualThread(task);
                    return task;
                });
    }

    synchronized void finished(int morsel) {
        nextMorsel = Math.max(nextMorsel, morsel + 1);
        fetches.remove(morsel);
    }
}
