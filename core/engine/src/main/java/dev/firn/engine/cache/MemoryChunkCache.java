package dev.firn.engine.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.firn.columnar.encoding.LightForm;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A bounded cache outside the heap. The collector frees an evicted chunk once no scan reads it, and the JVM starts a
 * collection when its limit on direct memory is reached, so the capacity must stay below that limit.
 */
public final class MemoryChunkCache implements ChunkCache {
    /** What an entry takes on the heap, counted many times over so that tiny chunks cannot fill the heap. */
    private static final int MIN_WEIGHT = 8192;

    private final Cache<Key, MemorySegment> chunks;

    public MemoryChunkCache(long capacityBytes) {
        chunks = Caffeine.newBuilder()
                .maximumWeight(capacityBytes)
                .weigher((Key _, MemorySegment chunk) -> (int) Math.max(MIN_WEIGHT, chunk.byteSize()))
                .executor(Runnable::run)
                .build();
    }

    /** The limit on direct memory is the heap's size unless it is set. */
    public static long defaultCapacity() {
        return Runtime.getRuntime().maxMemory() / 3 * 2;
    }

    @Override
    public @Nullable MemorySegment get(Key key) {
        return chunks.getIfPresent(key);
    }

    @Override
    public MemorySegment put(Key key, LightForm light) {
        MemorySegment copy = light.copyOutsideHeap();
        chunks.put(key, copy);
        return copy;
    }
}
