package dev.firn.columnar.partition;

import dev.firn.columnar.encoding.ChunkEncoder;
import dev.firn.columnar.encoding.ChunkPacker;
import dev.firn.columnar.encoding.LightForm;
import dev.firn.columnar.encoding.TextDictionary;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.stats.ValueSummary;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.value.ByteWriter;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Builds one partition file in memory. Several threads may encode its blocks at once, in any order. */
public final class PartitionBuilder {
    private static final byte[] NO_BYTES = {};

    /** One thread's working space. */
    public static final class Workspace {
        private final ChunkEncoder encoder = new ChunkEncoder();
        private final ChunkPacker packer = new ChunkPacker();
    }

    /** Is shown each chunk's light form, which is valid only during the call. */
    @FunctionalInterface
    public interface ChunkListener {
        void encoded(int field, LightForm light);
    }

    /** A finished file: what to store, and what to know of it. */
    public record Built(List<byte[]> parts, Directory directory, int rows, FileStats stats) {
        public StoredFile file() {
            return directory.file();
        }
    }

    private record Packed(byte[] bytes, int checksum, ValueSummary summary) {}

    private record Block(int rows, List<Packed> chunks) {}

    private final String key;
    private final List<StoredColumn> columns;
    private final List<TextDictionary> dictionaries;
    private final List<ValueSummary> summaries;
    private final SortedMap<Integer, Block> blocks = new TreeMap<>();

    public PartitionBuilder(String key, List<StoredColumn> columns) {
        this.key = key;
        this.columns = columns;
        dictionaries = columns.stream().map(_ -> new TextDictionary()).toList();
        summaries = columns.stream()
                .map(column -> new ValueSummary(!column.equals(PatchFile.ROWS)))
                .toList();
    }

    public String key() {
        return key;
    }

    /** Encodes the batches as one block, and gives the bytes that it takes. */
    public long addBlock(int block, List<Batch> batches, Workspace workspace, ChunkListener listener) {
        List<Packed> chunks = new ArrayList<>(columns.size());
        long bytes = 0;
        for (int index = 0; index < columns.size(); index++) {
            List<Vector> vectors = new ArrayList<>(batches.size());
            for (Batch batch : batches) {
                vectors.add(batch.column(index));
            }
            StoredColumn column = columns.get(index);
            ValueSummary summary = summaries.get(index).newPart();
            LightForm light = workspace.encoder.encode(vectors, dictionaries.get(index), summary);
            listener.encoded(column.field(), light);
            byte[] packed = workspace.packer.pack(light);
            chunks.add(new Packed(packed, FileTail.checksum(key, packed), summary));
            bytes += packed.length;
        }
        synchronized (this) {
            blocks.put(block, new Block(batches.stream().mapToInt(Batch::size).sum(), chunks));
        }
        return bytes;
    }

    /** Comes after every block, and they must be numbered from 0 without gaps. */
    public synchronized Built finish(Workspace workspace) {
        List<byte[]> parts = new ArrayList<>();
        List<ColumnStats> stats = new ArrayList<>();
        ByteWriter out = new ByteWriter();
        out.writeUnsigned(blocks.size());
        blocks.values().forEach(block -> out.writeUnsigned(block.rows()));
        out.writeUnsigned(columns.size());
        for (int index = 0; index < columns.size(); index++) {
            StoredColumn column = columns.get(index);
            BytesVector entries = dictionaries.get(index).entries();
            byte[] dictionary =
                    entries.size() == 0 ? NO_BYTES : workspace.packer.pack(workspace.encoder.encodeAlone(entries));
            out.writeUnsigned(column.field());
            Directory.writeExtent(dictionary.length, entries.size() == 0 ? 0 : FileTail.checksum(key, dictionary), out);
            parts.add(dictionary);
            for (Block block : blocks.values()) {
                Packed chunk = block.chunks().get(index);
                Directory.writeExtent(chunk.bytes().length, chunk.checksum(), out);
                Directory.writeBounds(chunk.summary().bounds(column.type()), out);
                parts.add(chunk.bytes());
                summaries.get(index).merge(chunk.summary());
            }
            stats.add(summaries.get(index).stats(column.field(), column.type()));
        }
        byte[] directory = out.toArray();
        parts.add(FileTail.seal(key, directory));
        StoredFile file = new StoredFile(
                key, parts.stream().mapToLong(part -> part.length).sum());
        int rows = blocks.values().stream().mapToInt(Block::rows).sum();
        return new Built(parts, Directory.parse(file, directory), rows, new FileStats(List.copyOf(stats)));
    }
}
