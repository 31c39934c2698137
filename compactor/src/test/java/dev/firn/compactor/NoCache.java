package dev.firn.compactor;

import dev.firn.columnar.encoding.LightForm;
import dev.firn.engine.cache.ChunkCache;
import org.jspecify.annotations.Nullable;

/** Keeps nothing, so that every scan shows what the files hold. */
final class NoCache implements ChunkCache {
    @Override
    public @Nullable Pinned get(Key key) {
        return null;
    }

    @Override
    public boolean contains(Key key) {
        return false;
    }

    @Override
    public Pinned put(Key key, LightForm light) {
        return Pinned.copyOf(light);
    }

    @Override
    public long bytes() {
        return 0;
    }

    @Override
    public void clear(long owner) {}
}
