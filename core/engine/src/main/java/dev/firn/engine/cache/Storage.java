package dev.firn.engine.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.firn.columnar.encoding.Chunk;
import dev.firn.columnar.encoding.ChunkPacker;
import dev.firn.columnar.encoding.ChunkReader;
import dev.firn.columnar.encoding.LightForm;
import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.Directory.Extent;
import dev.firn.columnar.partition.MaskFile;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.vector.BytesVector;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.function.ToLongFunction;

/** The object store with a node's caches in front: chunks, and on the heap directories, dictionaries and masks. */
public final class Storage {
    /** Each of the three heap caches may take this fraction of the heap. */
    private static final int HEAP_SHARE = 24;

    private static final int ENTRY_BYTES = 300;
    private static final int DIRECTORY_BYTES_PER_CHUNK = 160;

    // Small files are soon merged into others, and masks replaced, and are then hardly read again.
    private static final int SMALL_FILE_BYTES = 256 << 10;
    private static final Duration SMALL_FILE_KEPT = Duration.ofMinutes(5);

    private record DictionaryKey(StoredFile file, int field) {}

    private final ObjectStore store;
    private final ChunkCache chunks;
    private final long owner;
    private final HeapCaches heap;

    private static final class HeapCaches {
        private final Cache<String, Directory> directories = heapCache((Directory directory) ->
                        (long) DIRECTORY_BYTES_PER_CHUNK * directory.columnCount() * (directory.blockCount() + 1))
                .expireAfter(Expiry.accessing((String _, Directory directory) -> keptFor(directory.file())))
                .build();
        private final Cache<DictionaryKey, BytesVector> dictionaries = heapCache(
                        (BytesVector entries) -> entries.data().length + 4L * entries.size())
                .expireAfter(Expiry.accessing((DictionaryKey key, BytesVector _) -> keptFor(key.file())))
                .build();
        private final Cache<String, BitSet> masks = heapCache((BitSet mask) -> mask.size() / 8)
                .expireAfterAccess(SMALL_FILE_KEPT)
                .build();
    }

    public Storage(ObjectStore store, ChunkCache chunks) {
        this(store, chunks, 0, new HeapCaches());
    }

    private Storage(ObjectStore store, ChunkCache chunks, long owner, HeapCaches heap) {
        this.store = store;
        this.chunks = chunks;
        this.owner = owner;
        this.heap = heap;
    }

    /** As one warehouse sees it: with chunks of its own, within the node's one budget. */
    public Storage view(long warehouseId) {
        return new Storage(store, chunks, warehouseId, heap);
    }

    public ChunkCache.Key key(String file, int field, int block) {
        return new ChunkCache.Key(owner, file, field, block);
    }

    private static <V> Caffeine<Object, V> heapCache(ToLongFunction<V> bytes) {
        return Caffeine.newBuilder()
                .maximumWeight(Runtime.getRuntime().maxMemory() / HEAP_SHARE)
                .weigher((Object _, V value) -> Math.toIntExact(ENTRY_BYTES + bytes.applyAsLong(value)))
                .executor(Runnable::run);
    }

    private static Duration keptFor(StoredFile file) {
        return file.bytes() < SMALL_FILE_BYTES ? SMALL_FILE_KEPT : ChronoUnit.FOREVER.getDuration();
    }

    public ObjectStore store() {
        return store;
    }

    public ChunkCache chunks() {
        return chunks;
    }

    /** Forgets a warehouse's chunks, when it is suspended. */
    public void clear(long warehouseId) {
        chunks.clear(warehouseId);
    }

    public Directory directory(StoredFile file) {
        return heap.directories.get(file.key(), _ -> Directory.read(store, file));
    }

    /** Spares the first read of a file just written. */
    public void remember(Directory directory) {
        heap.directories.put(directory.file().key(), directory);
    }

    /** Shared, so it must not be changed. */
    public BitSet mask(StoredFile file) {
        return heap.masks.get(file.key(), _ -> MaskFile.read(store, file));
    }

    /** The same object for as long as it stays cached. */
    public BytesVector dictionary(Directory directory, int field, Extent extent) {
        return heap.dictionaries.get(new DictionaryKey(directory.file(), field), _ -> {
            LightForm light = new LightForm();
            new ChunkPacker().unpack(directory.fetch(store, extent), light);
            // Reading only native memory keeps the shared loops specialised for it.
            Chunk chunk = new Chunk(light.copyOutsideHeap(), () -> {
                throw new IllegalStateException("A dictionary holds no codes");
            });
            return (BytesVector) new ChunkReader().read(chunk, Rows.range(0, chunk.rows()));
        });
    }
}
