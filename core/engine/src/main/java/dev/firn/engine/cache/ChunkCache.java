package dev.firn.engine.cache;

import dev.firn.columnar.encoding.LightForm;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Chunks in their light form. A segment that it hands out stays readable for as long as it is referred to. */
public interface ChunkCache {
    /** Files never change and their keys are never used again, so an entry is never stale. */
    record Key(String file, int field, int block) {}

    @Nullable
    MemorySegment get(Key key);

    /** Copies the chunk and gives the copy, whether or not it goes on to keep it. */
    MemorySegment put(Key key, LightForm light);
}
