package dev.firn.engine.scan;

import dev.firn.columnar.encoding.Chunk;
import dev.firn.columnar.encoding.ChunkEncoder;
import dev.firn.columnar.encoding.ChunkPacker;
import dev.firn.columnar.encoding.ChunkReader;
import dev.firn.columnar.encoding.CommonDictionary;
import dev.firn.columnar.encoding.LightForm;
import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.PatchFile;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.cache.ChunkCache;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Counters.Counter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of partition versions, a block at a time, for one thread. It takes each column from the base or
 * its replacement, and fetches a chunk only when asked for it. A patch is applied once, and the outcome cached.
 */
public final class PartitionReader implements AutoCloseable {
    private static final long[] NONE_DELETED = {};
    /** The field under which the cache has a patch's outcome. */
    private static final int PATCHED_FIELD = -1;

    private final Storage storage;
    private final List<StoredColumn> columns;
    private final Counters counters;
    private final ChunkPacker packer = new ChunkPacker();
    private final LightForm light = new LightForm();
    private final ChunkReader[] readers;
    private final @Nullable Chunk[] chunks;
    private final Directory[] directories;
    private final @Nullable Directory[] patches;
    private @Nullable PartitionVersion partition;
    private int block;
    /** Gets the packed form of a chunk that is not in the cache. */
    private Function<StoredChunk, byte[]> fetcher;

    private final List<ChunkCache.Pinned> pins = new ArrayList<>();

    public PartitionReader(Storage storage, List<StoredColumn> columns, Counters counters) {
        this.storage = storage;
        this.columns = columns;
        this.counters = counters;
        fetcher = chunk -> chunk.fetch(storage.store());
        readers = new ChunkReader[columns.size()];
        Arrays.setAll(readers, _ -> new ChunkReader());
        chunks = new Chunk[columns.size()];
        directories = new Directory[columns.size()];
        patches = new Directory[columns.size()];
    }

    /** Gives the base's directory, whose blocks the replacements share. */
    public Directory open(PartitionVersion version) {
        partition = version;
        Directory base = storage.directory(version.base());
        for (int column = 0; column < directories.length; column++) {
            int field = columns.get(column).field();
            StoredFile file = version.fileOf(field);
            directories[column] = file.equals(version.base()) ? base : storage.directory(file);
            StoredFile patch = version.patchOf(field);
            patches[column] = patch == null ? null : storage.directory(patch);
        }
        return base;
    }

    public void moveTo(int newBlock) {
        close();
        block = newBlock;
    }

    /** Lets go of the block's chunks. The reader can still be moved to another. */
    @Override
    public void close() {
        Arrays.fill(chunks, null);
        pins.forEach(ChunkCache.Pinned::close);
        pins.clear();
    }

    void recodeInto(List<CommonDictionary> byColumn) {
        for (int column = 0; column < byColumn.size(); column++) {
            readers[column].recodeInto(byColumn.get(column));
        }
    }

    void fetchThrough(Function<StoredChunk, byte[]> newFetcher) {
        fetcher = newFetcher;
    }

    /** Finds the block's chunks that would have to be fetched. */
    void findMisses(Consumer<StoredChunk> listener) {
        for (int column = 0; column < directories.length; column++) {
            StoredChunk patch = patch(column);
            if (patch == null || !storage.chunks().contains(patchedKey(patch))) {
                Stream.of(stored(column), patch, patch == null ? null : rowsOf(patch))
                        .filter(chunk -> chunk != null && !storage.chunks().contains(chunk.key(storage)))
                        .forEach(listener);
            }
        }
    }

    /** Null for a column that was added after the partition was written. Such a one has no patch. */
    private @Nullable StoredChunk stored(int column) {
        int field = columns.get(column).field();
        return directories[column].column(field) == null ? null : new StoredChunk(directories[column], field, block);
    }

    /** The values that a patch has for the block, if any. */
    private @Nullable StoredChunk patch(int column) {
        Directory patch = patches[column];
        int patchBlock = patch == null ? -1 : PatchFile.blockFor(patch, directories[column], block);
        return patch == null || patchBlock < 0
                ? null
                : new StoredChunk(patch, columns.get(column).field(), patchBlock);
    }

    private static StoredChunk rowsOf(StoredChunk patch) {
        return new StoredChunk(patch.directory(), PatchFile.ROWS.field(), patch.block());
    }

    /** A patch lies over the same file for as long as it is used, so its own name is enough. */
    private ChunkCache.Key patchedKey(StoredChunk patch) {
        return storage.key(patch.directory().file().key(), PATCHED_FIELD, patch.block());
    }

    /** A bit for each deleted row among those. Words at the end that would be zero are left out. */
    long[] deletedRows(int firstRow, int rows) {
        StoredFile mask = Objects.requireNonNull(partition).mask();
        return mask == null
                ? NONE_DELETED
                : storage.mask(mask).get(firstRow, firstRow + rows).toLongArray();
    }

    Bounds bounds(int column) {
        StoredChunk stored = stored(column);
        StoredChunk patch = patch(column);
        Bounds bounds = stored == null ? Bounds.of(columns.get(column).absentValue()) : stored.bounds();
        return patch == null ? bounds : bounds.union(patch.bounds());
    }

    /** Null for a column that was added after the partition was written. */
    @Nullable
    Chunk chunk(int column) {
        StoredChunk stored = chunks[column] == null ? stored(column) : null;
        if (stored != null) {
            StoredChunk patch = patch(column);
            chunks[column] = patch == null ? load(stored) : loadPatched(stored, patch);
        }
        return chunks[column];
    }

    private Chunk load(StoredChunk stored) {
        ChunkCache.Key key = stored.key(storage);
        ChunkCache.Pinned pinned = findCached(key, stored);
        if (pinned == null) {
            counters.add(Counter.BYTES_SCANNED, stored.extent().length());
            packer.unpack(fetcher.apply(stored), light);
            pinned = storage.chunks().put(key, light);
        }
        return pin(pinned, stored);
    }

    private Chunk loadPatched(StoredChunk stored, StoredChunk patch) {
        ChunkCache.Key key = patchedKey(patch);
        ChunkCache.Pinned pinned = findCached(key, stored);
        if (pinned == null) {
            Vector patched = newValues(patch, stored).applyTo(readWhole(stored));
            pinned = storage.chunks().put(key, new ChunkEncoder().encodeAlone(patched));
        }
        return pin(pinned, stored);
    }

    private ChunkCache.@Nullable Pinned findCached(ChunkCache.Key key, StoredChunk stored) {
        ChunkCache.Pinned pinned = storage.chunks().get(key);
        if (pinned != null) {
            counters.add(Counter.BYTES_SCANNED, stored.extent().length());
            counters.add(Counter.BYTES_SCANNED_FROM_CACHE, stored.extent().length());
        }
        return pinned;
    }

    private Chunk pin(ChunkCache.Pinned pinned, StoredChunk stored) {
        pins.add(pinned);
        return new Chunk(
                pinned.chunk(),
                () -> storage.dictionary(
                        stored.directory(), stored.field(), stored.column().dictionary()));
    }

    private Vector readWhole(StoredChunk stored) {
        return new ChunkReader().read(load(stored), stored.allRows());
    }

    /** What the column's patch holds for the block; null if nothing. */
    public @Nullable NewValues patchedValues(int column) {
        StoredChunk patch = patch(column);
        return patch == null ? null : newValues(patch, Objects.requireNonNull(stored(column)));
    }

    private NewValues newValues(StoredChunk patch, StoredChunk stored) {
        LongVector numbers = (LongVector) readWhole(rowsOf(patch));
        long[] inPartition = numbers.values();
        int firstRow = stored.directory().firstRow(block);
        int[] rows = new int[numbers.size()];
        for (int index = 0; index < rows.length; index++) {
            rows[index] = (int) inPartition[index] - firstRow;
        }
        return new NewValues(rows, readWhole(patch));
    }

    /** Valid until the column is read again. */
    public Vector read(int column, Rows rows) {
        Chunk chunk = chunk(column);
        StoredColumn definition = columns.get(column);
        return chunk == null
                ? readers[column].repeat(definition.type().lane(), definition.absentValue(), rows.count())
                : readers[column].read(chunk, rows);
    }
}
