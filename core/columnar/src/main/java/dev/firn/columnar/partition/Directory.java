package dev.firn.columnar.partition;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.value.ByteReader;
import dev.firn.columnar.value.ByteWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a partition file's chunks lie, and what they hold. The file is:
 *
 * <pre>
 * for each column: dictionary | chunk of block 0 | chunk of block 1 ...
 * directory:       block count | rows of each | column count | column ...
 *     column:      field | dictionary's extent | for each block: extent | flags | min | max
 *     extent:      length | checksum
 * footer           (see FileTail)
 * </pre>
 */
public final class Directory {
    /** The most rows in a block. */
    public static final int BLOCK_ROWS = 1 << 17;

    private static final int HAS_VALUE = 1;
    private static final int HAS_NULL = 2;

    /** A checksummed range of the file. */
    public record Extent(long offset, int length, int checksum) {}

    /** One column's chunks and their bounds, by block. The dictionary has no length if no chunk needs it. */
    public record ColumnChunks(Extent dictionary, List<Extent> chunks, List<Bounds> bounds) {
        public long storedBytes() {
            return dictionary.length()
                    + chunks.stream().mapToLong(Extent::length).sum();
        }
    }

    private final StoredFile file;
    private final int[] firstRows;
    private final Map<Integer, ColumnChunks> columns;

    private Directory(StoredFile file, ByteReader in) {
        this.file = file;
        int blocks = in.readCount();
        firstRows = new int[blocks + 1];
        for (int block = 0; block < blocks; block++) {
            firstRows[block + 1] = firstRows[block] + in.readCount();
        }
        int columnCount = in.readCount();
        columns = HashMap.newHashMap(columnCount);
        Extent last = new Extent(0, 0, 0);
        for (int column = 0; column < columnCount; column++) {
            int field = in.readCount();
            Extent dictionary = readExtent(in, last);
            last = dictionary;
            Extent[] chunks = new Extent[blocks];
            Bounds[] bounds = new Bounds[blocks];
            for (int block = 0; block < blocks; block++) {
                last = readExtent(in, last);
                chunks[block] = last;
                int flags = in.readByte();
                bounds[block] =
                        new Bounds(in.readValue(), in.readValue(), (flags & HAS_VALUE) != 0, (flags & HAS_NULL) != 0);
            }
            columns.put(field, new ColumnChunks(dictionary, List.of(chunks), List.of(bounds)));
        }
    }

    private static Extent readExtent(ByteReader in, Extent previous) {
        return new Extent(previous.offset() + previous.length(), in.readCount(), (int) in.readSigned());
    }

    static void writeExtent(int length, int checksum, ByteWriter out) {
        out.writeUnsigned(length);
        out.writeSigned(checksum);
    }

    static void writeBounds(Bounds bounds, ByteWriter out) {
        out.writeByte((bounds.mayHaveValue() ? HAS_VALUE : 0) | (bounds.mayHaveNull() ? HAS_NULL : 0));
        out.writeValue(bounds.min());
        out.writeValue(bounds.max());
    }

    public static Directory read(ObjectStore store, StoredFile file) {
        return parse(file, FileTail.read(store, file));
    }

    static Directory parse(StoredFile file, byte[] bytes) {
        return new Directory(file, new ByteReader(bytes));
    }

    public StoredFile file() {
        return file;
    }

    public int blockCount() {
        return firstRows.length - 1;
    }

    public int firstRow(int block) {
        return firstRows[block];
    }

    public int rows(int block) {
        return firstRows[block + 1] - firstRows[block];
    }

    public int columnCount() {
        return columns.size();
    }

    /** Null for a column that was added after the file was written. */
    public @Nullable ColumnChunks column(int field) {
        return columns.get(field);
    }

    /** A packed chunk, checked. */
    public byte[] fetch(ObjectStore store, Extent extent) {
        byte[] packed = store.read(file.key(), extent.offset(), extent.length());
        if (FileTail.checksum(file.key(), packed) != extent.checksum()) {
            throw FileTail.damaged(file, "the chunk at byte " + extent.offset() + " fails its checksum");
        }
        return packed;
    }
}
