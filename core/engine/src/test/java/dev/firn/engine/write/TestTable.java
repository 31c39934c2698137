package dev.firn.engine.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.encoding.LightForm;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.ByteWriter;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.cache.ChunkCache;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.memory.MemoryBudget;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.pipeline.Workers;
import dev.firn.engine.scan.TableScan;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table in memory, written and read through the real writers and the real scan. Column ids are field ids. */
public final class TestTable implements AutoCloseable {
    public static final Column ROW_ID = new Column(1000, DataType.COUNT);

    public final Map<String, byte[]> objects = new ConcurrentHashMap<>();
    public final Map<String, FileStats> stats = new HashMap<>();
    public final List<StoredColumn> columns = new ArrayList<>();
    public final List<PartitionVersion> partitions = new ArrayList<>();
    public final MemoryBudget memory = new MemoryBudget(1L << 30);
    public Counters lastScan = new Counters();
    /** When set, the store is remote, and runs this before each read. */
    public @Nullable Runnable remoteDelay;

    public int putsBeforeFailure = Integer.MAX_VALUE;

    private final Workers workers = new Workers(3, memory, Path.of(System.getProperty("java.io.tmpdir")));
    private final AtomicInteger keys = new AtomicInteger();
    private final int maxPartitionRows;
    private Storage storage = newStorage();

    public TestTable(int maxPartitionRows, DataType... types) {
        this.maxPartitionRows = maxPartitionRows;
        for (DataType type : types) {
            columns.add(StoredColumn.of(columns.size(), "C" + columns.size(), type));
        }
    }

    private Storage newStorage() {
        return new Storage(new MapStore(), new MapCache());
    }

    public void dropCaches() {
        storage = newStorage();
    }

    public Column column(int place) {
        return new Column(columns.get(place).field(), columns.get(place).type());
    }

    public List<Column> allColumns() {
        return IntStream.range(0, columns.size()).mapToObj(this::column).toList();
    }

    public TableDelta insert(List<List<@Nullable Value>> rows) {
        return insert(source(target().lanes(), rows));
    }

    public TableDelta insert(Source source) {
        try (QueryContext context = new QueryContext(workers, false)) {
            TableWriter writer = new TableWriter(context, target());
            context.run(source, writer);
            return commit(writer.finish());
        }
    }

    /** The rows are in the shape that {@link ChangeWriter} takes. */
    public ChangeWriter.Outcome change(
            List<Integer> updatedPlaces, List<List<@Nullable Value>> rows, boolean failOnDuplicates, boolean spill) {
        List<Lane> lanes = new ArrayList<>(List.of(Lane.INTEGER, Lane.INTEGER));
        updatedPlaces.forEach(place -> lanes.add(columns.get(place).type().lane()));
        lanes.addAll(target().lanes());
        List<Integer> fields =
                updatedPlaces.stream().map(place -> columns.get(place).field()).toList();
        try (QueryContext context = new QueryContext(workers, spill)) {
            ChangeWriter writer =
                    new ChangeWriter(context, target(), List.copyOf(partitions), fields, failOnDuplicates);
            context.run(source(lanes, rows), writer);
            ChangeWriter.Outcome outcome = writer.finish();
            commit(outcome.delta());
            return outcome;
        }
    }

    private WriteTarget target() {
        return new WriteTarget(storage, List.copyOf(columns), maxPartitionRows, () -> "file-" + keys.incrementAndGet());
    }

    private TableDelta commit(TableDelta delta) {
        for (TableDelta.Change change : delta.changed()) {
            int place = partitions.indexOf(change.before());
            partitions.remove(place);
            if (change.after() != null) {
                partitions.add(place, PartitionVersion.fromBytes(change.after().toBytes()));
            }
        }
        partitions.addAll(delta.added());
        delta.newFiles().forEach((key, file) -> stats.put(key, FileStats.fromBytes(file.toBytes())));
        return delta;
    }

    private static Source source(List<Lane> lanes, List<List<@Nullable Value>> rows) {
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += 3001) {
            BatchBuffer buffer = new BatchBuffer(lanes);
            rows.subList(from, Math.min(rows.size(), from + 3001)).forEach(buffer::appendRow);
            batches.add(buffer.view());
        }
        return Sources.of(batches);
    }

    public List<List<@Nullable Value>> rows() {
        return scan(allColumns(), Expr.TRUE, List.of(), true);
    }

    public List<List<@Nullable Value>> scan(
            List<Column> output, Expr filter, List<RuntimeFilter.OnColumn> runtimeFilters, boolean prune) {
        List<Plan.ScanColumn> read = Stream.concat(output.stream(), Exprs.columns(filter).stream())
                .distinct()
                .map(column -> new Plan.ScanColumn(
                        column, column.equals(ROW_ID) ? PartitionVersion.ROW_ID_FIELD : column.id(), "C"))
                .toList();
        lastScan = new Counters();
        List<List<@Nullable Value>> rows = new ArrayList<>();
        try (QueryContext context = new QueryContext(workers, false)) {
            Plan.Scan scan = new Plan.Scan(0, "T", read, filter, output);
            Source.Reader reader =
                    new TableScan(context, storage, columns, partitions, scan, runtimeFilters, prune, lastScan).open();
            for (int morsel = reader.claim(); morsel != Source.NO_MORSEL; morsel = reader.claim()) {
                reader.read(morsel, batch -> rows.addAll(rowsOf(batch)));
            }
        }
        return rows;
    }

    public static List<List<@Nullable Value>> rowsOf(Batch batch) {
        List<List<@Nullable Value>> rows = new ArrayList<>();
        assertThat(batch.size()).isBetween(1, Batch.MAX_ROWS);
        for (int row = 0; row < batch.size(); row++) {
            List<@Nullable Value> values = new ArrayList<>();
            for (Vector column : batch.columns()) {
                Value value = column.get(row);
                values.add(value instanceof Bytes bytes ? bytes.copy() : value);
            }
            rows.add(values);
        }
        return rows;
    }

    public static List<@Nullable Value> row(@Nullable Object... values) {
        List<@Nullable Value> row = new ArrayList<>();
        for (Object value : values) {
            row.add(
                    switch (value) {
                        case null -> null;
                        case String text -> Bytes.of(text);
                        case Number number -> Int128.of(number.longValue());
                        default -> (Value) value;
                    });
        }
        return row;
    }

    @Override
    public void close() {
        workers.close();
    }

    private static final class MapCache implements ChunkCache {
        private final Map<Key, Pinned> chunks = new ConcurrentHashMap<>();

        @Override
        public @Nullable Pinned get(Key key) {
            return chunks.get(key);
        }

        @Override
        public boolean contains(Key key) {
            return chunks.containsKey(key);
        }

        @Override
        public Pinned put(Key key, LightForm light) {
            return chunks.computeIfAbsent(key, _ -> Pinned.copyOf(light));
        }

        @Override
        public long bytes() {
            return chunks.values().stream()
                    .mapToLong(pinned -> pinned.chunk().byteSize())
                    .sum();
        }

        @Override
        public void clear(long owner) {
            chunks.keySet().removeIf(key -> key.owner() == owner);
        }
    }

    private final class MapStore implements ObjectStore {
        @Override
        public synchronized void put(String key, List<byte[]> parts) {
            ByteWriter out = new ByteWriter();
            parts.forEach(part -> out.writeRaw(part, 0, part.length));
            objects.put(key, out.toArray());
            if (putsBeforeFailure-- <= 0) {
                throw ErrorCode.STORAGE_FAILURE.error("The reply was lost.");
            }
        }

        @Override
        public boolean isRemote() {
            return remoteDelay != null;
        }

        @Override
        public byte[] read(String key, long offset, int length) {
            if (remoteDelay != null) {
                remoteDelay.run();
            }
            return Arrays.copyOfRange(get(key).orElseThrow(), (int) offset, (int) offset + length);
        }

        @Override
        public Optional<byte[]> get(String key) {
            return Optional.ofNullable(objects.get(key));
        }

        @Override
        public void delete(String key) {
            objects.remove(key);
        }

        @Override
        public List<StoredFile> list(String prefix) {
            throw new AssertionError("Neither scans nor writers list files");
        }
    }
}
