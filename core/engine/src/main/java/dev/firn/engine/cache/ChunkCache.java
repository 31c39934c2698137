package dev.firn.engine.cache;

import dev.firn.columnar.encoding.LightForm;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Chunks in their light form. Any thread may call it. */
public interface ChunkCache {
    /** The owner is a warehouse. Files never change and their keys are never used again, so an entry is never stale. */
    record Key(long owner, String file, int field, int block) {}

    /** A chunk that stays readable until it is closed, even if it is evicted meanwhile. */
    record Pinned(MemorySegment chunk, Runnable release) implements AutoCloseable {
        /** One that no cache holds. */
        public static Pinned copyOf(LightForm light) {
            return new Pinned(light.copyOutsideHeap(), () -> {});
        }

        @Override
        public void close() {
            release.run();
        }
    }

    @Nullable
    Pinned get(Key key);

    /** Unlike {@link #get}, it does not count as a use. */
    boolean contains(Key key);

    /** Copies the chunk and gives the copy, whether or not it goes on to keep it. */
    Pinned put(Key key, LightForm light);

    long bytes();

    void clear(long owner);
}
