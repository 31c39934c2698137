package dev.firn.engine.scan;

import dev.firn.columnar.encoding.Chunk;
import dev.firn.columnar.encoding.ChunkPacker;
import dev.firn.columnar.encoding.ChunkReader;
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
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of partition versions, a block at a time, for one thread. It takes each column from the base or
 * its replacement, and fetches a chunk only when asked for it.
 */
public final class PartitionReader {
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

    public PartitionReader(Storage storage, List<StoredColumn> columns, Counters counters) {
        this.storage = storage;
        this.columns = columns;
        this.counters = counters;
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
        block = newBlock;
        Arrays.fill(chunks, null);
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
            chunks[column] = load(directories[column], columns.get(column).field(), all);
        }
        return chunks[column];
    }

    private Chunk load(Directory directory, int field, ColumnChunks all) {
        Extent extent = all.chunks().get(block);
        ChunkCache.Key key = new ChunkCache.Key(directory.file().key(), field, block);
        MemorySegment segment = storage.chunks().get(key);
        counters.add(Counter.BYTES_SCANNED, extent.length());
        if (segment == null) {
            packer.unpack(directory.fetch(storage.store(), extent), light);
            segment = storage.chunks().put(key, light);
        } else {
            counters.add(Counter.BYTES_SCANNED_FROM_CACHE, extent.length());
        }
        return new Chunk(segment, () -> storage.dictionary(directory, field, all.dictionary()));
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
