package dev.firn.engine.scan;

import dev.firn.columnar.encoding.Chunk;
import dev.firn.columnar.encoding.ChunkPacker;
import dev.firn.columnar.encoding.ChunkReader;
import dev.firn.columnar.encoding.CommonDictionary;
import dev.firn.columnar.encoding.LightForm;
import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.Directory.ColumnChunks;
import dev.firn.columnar.partition.Directory.Extent;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.cache.ChunkCache;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Counters.Counter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of partition versions, a block at a time, for one thread. It takes each column from the base or
 * its replacement, and fetches a chunk only when asked for it.
 */
public final class PartitionReader implements AutoCloseable {
    /** Gets a packed chunk that is not in the cache. */
    interface Fetcher {
        byte[] fetch(ChunkCache.Key key, Directory directory, Extent extent);
    }

    /** Is told of a chunk that is not in the cache. */
    interface MissListener {
        void missing(ChunkCache.Key key, Directory directory, Extent extent);
    }

    private static final long[] NONE_DELETED = {};

    private final Storage storage;
    private final List<StoredColumn> columns;
    private final Counters counters;
    private final ChunkPacker packer = new ChunkPacker();
    private final LightForm light = new LightForm();
    private final ChunkReader[] readers;
    private final @Nullable Chunk[] chunks;
    private final Directory[] directories;
    private final @Nullable ColumnChunks[] stored;
    private @Nullable PartitionVersion partition;
    private int block;
    private Fetcher fetcher;
    private final List<ChunkCache.Pinned> pins = new ArrayList<>();

    public PartitionReader(Storage storage, List<StoredColumn> columns, Counters counters) {
        this.storage = storage;
        this.columns = columns;
        this.counters = counters;
        fetcher = (_, directory, extent) -> directory.fetch(storage.store(), extent);
        readers = new ChunkReader[columns.size()];
        Arrays.setAll(readers, _ -> new ChunkReader());
        chunks = new Chunk[columns.size()];
        directories = new Directory[columns.size()];
        stored = new ColumnChunks[columns.size()];
    }

    /** Gives the base's directory, whose blocks the replacements share. */
    public Directory open(PartitionVersion version) {
        partition = version;
        Directory base = storage.directory(version.base());
        for (int column = 0; column < stored.length; column++) {
            int field = columns.get(column).field();
            StoredFile file = version.fileOf(field);
            directories[column] = file.equals(version.base()) ? base : storage.directory(file);
            stored[column] = directories[column].column(field);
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

    void fetchThrough(Fetcher newFetcher) {
        fetcher = newFetcher;
    }

    /** Finds the block's chunks that are not in the cache. */
    void findMisses(MissListener listener) {
        for (int column = 0; column < stored.length; column++) {
            ColumnChunks all = stored[column];
            if (all != null && !storage.chunks().contains(key(column))) {
                listener.missing(key(column), directories[column], all.chunks().get(block));
            }
        }
    }

    private ChunkCache.Key key(int column) {
        return storage.key(directories[column].file().key(), columns.get(column).field(), block);
    }

    /** A bit for each deleted row among those. Words at the end that would be zero are left out. */
    long[] deletedRows(int firstRow, int rows) {
        StoredFile mask = Objects.requireNonNull(partition).mask();
        return mask == null
                ? NONE_DELETED
                : storage.mask(mask).get(firstRow, firstRow + rows).toLongArray();
    }

    /** What the column takes in the object store. */
    public long storedBytes(int column) {
        ColumnChunks all = stored[column];
        return all == null ? 0 : all.storedBytes();
    }

    Bounds bounds(int column) {
        ColumnChunks all = stored[column];
        return all == null
                ? Bounds.of(columns.get(column).absentValue())
                : all.bounds().get(block);
    }

    /** Null for a column that was added after the partition was written. */
    @Nullable
    Chunk chunk(int column) {
        ColumnChunks all = stored[column];
        if (chunks[column] == null && all != null) {
            chunks[column] = load(directories[column], key(column), all);
        }
        return chunks[column];
    }

    private Chunk load(Directory directory, ChunkCache.Key key, ColumnChunks all) {
        Extent extent = all.chunks().get(block);
        ChunkCache.Pinned pinned = storage.chunks().get(key);
        counters.add(Counter.BYTES_SCANNED, extent.length());
        if (pinned == null) {
            packer.unpack(fetcher.fetch(key, directory, extent), light);
            pinned = storage.chunks().put(key, light);
        } else {
            counters.add(Counter.BYTES_SCANNED_FROM_CACHE, extent.length());
        }
        pins.add(pinned);
        return new Chunk(pinned.chunk(), () -> storage.dictionary(directory, key.field(), all.dictionary()));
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
