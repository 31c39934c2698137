package dev.firn.engine.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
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
import java.util.BitSet;
import java.util.function.ToLongFunction;

/** The object store with a node's caches in front: chunks, and on the heap directories, dictionaries and masks. */
public final class Storage {
    /** Each of the three heap caches may take this fraction of the heap. */
    private static final int HEAP_SHARE = 24;

    private static final int ENTRY_BYTES = 300;
    private static final int DIRECTORY_BYTES_PER_CHUNK = 160;

    private record DictionaryKey(String file, int field) {}

    private final ObjectStore store;
    private final ChunkCache chunks;
    private final long owner;
    private final HeapCaches heap;

    private static final class HeapCaches {
        private final Cache<String, Directory> directories = heapCache(
                directory -> (long) DIRECTORY_BYTES_PER_CHUNK * directory.columnCount() * (directory.blockCount() + 1));
        private final Cache<DictionaryKey, BytesVector> dictionaries =
                heapCache(entries -> entries.data().length + 4L * entries.size());
        private final Cache<String, BitSet> masks = heapCache(mask -> mask.size() / 8);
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

    private static <K, V> Cache<K, V> heapCache(ToLongFunction<V> bytes) {
        return Caffeine.newBuilder()
                .maximumWeight(Runtime.getRuntime().maxMemory() / HEAP_SHARE)
                .weigher((K _, V value) -> Math.toIntExact(ENTRY_BYTES + bytes.applyAsLong(value)))
                .executor(Runnable::run)
                .build();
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
        return heap.dictionaries.get(new DictionaryKey(directory.file().key(), field), _ -> {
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
