package dev.firn.engine.scan;

import dev.firn.columnar.encoding.CommonDictionary;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.value.Starts;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Counters.Counter;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.sql.plan.Plan;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of partition versions that pass a filter, in order. A morsel is the blocks that start within one stretch of
 * {@link Directory#BLOCK_ROWS} rows, which is one block as a rule, and is known without opening any file.
 */
public final class TableScan extends NumberedSource {
    private final QueryContext context;
    private final Counters counters;
    private final Storage storage;
    private final List<PartitionVersion> partitions;
    private final ScanPlan plan;
    private final List<CommonDictionary> dictionaries;
    private final int[] firstMorsels;
    private final AtomicIntegerArray scanned;
    private final @Nullable ReadAhead readAhead;
    private IntPredicate expected = _ -> true;
    private boolean backwards;

    /** Unless {@code prune} is set, bounds are not consulted and every row is tested. */
    public TableScan(
            QueryContext context,
            Storage storage,
            List<StoredColumn> tableColumns,
            List<PartitionVersion> partitions,
            Plan.Scan scan,
            List<RuntimeFilter.OnColumn> runtimeFilters,
            boolean prune,
            Counters counters) {
        super(partitions.stream().mapToInt(TableScan::morsels).sum());
        this.context = context;
        this.counters = counters;
        this.storage = storage;
        this.partitions = partitions;
        plan = new ScanPlan(scan, tableColumns, runtimeFilters, prune);
        dictionaries = Stream.generate(CommonDictionary::new)
                .limit(partitions.size() > 1 ? plan.storedColumns.size() : 0)
                .toList();
        scanned = new AtomicIntegerArray(partitions.size());
        readAhead = storage.store().isRemote() ? new ReadAhead(storage, parallelism(), this::requestChunks) : null;
        firstMorsels = new int[partitions.size()];
        for (int index = 1; index < firstMorsels.length; index++) {
            firstMorsels[index] = firstMorsels[index - 1] + morsels(partitions.get(index - 1));
        }
    }

    /** Keeps it from fetching ahead what other nodes will read. It comes before any reading. */
    public void expectOnly(IntPredicate morselsExpected) {
        expected = morselsExpected;
    }

    /** The places of the partitions of which it has read a block. */
    public int[] partitionsScanned() {
        return IntStream.range(0, scanned.length())
                .filter(partition -> scanned.get(partition) != 0)
                .toArray();
    }

    /** Times and ids mostly grow as rows arrive, so a search for the largest is soonest done from the table's end. */
    public TableScan fromTheEndIfWanted() {
        backwards = plan.runtimeFilters.stream().anyMatch(each -> each.filter().wantsLargestFirst());
        return this;
    }

    public static int morsels(PartitionVersion partition) {
        return Math.ceilDiv(partition.rows(), Directory.BLOCK_ROWS);
    }

    @Override
    protected MorselReader openReader() {
        PartitionReader reader = new PartitionReader(storage, plan.storedColumns, counters);
        reader.recodeInto(dictionaries);
        BlockScanner scanner = new BlockScanner(plan, reader);
        return (morsel, out) -> {
            if (readAhead != null) {
                reader.fetchThrough(chunk -> readAhead.fetch(morsel, chunk));
            }
            try (reader) {
                forEachBlock(morsel, reader, scanner, partition -> {
                    if (scanned.getAndSet(partition, 1) == 0) {
                        counters.add(Counter.PARTITIONS_SCANNED, 1);
                    }
                    scanner.scan(out, context);
                    return !out.isSatisfied();
                });
            } finally {
                if (readAhead != null) {
                    readAhead.finished(morsel);
                }
            }
        };
    }

    private void requestChunks(int morsel) {
        if (!expected.test(morsel)) {
            return;
        }
        PartitionReader reader = new PartitionReader(storage, plan.storedColumns, counters);
        forEachBlock(morsel, reader, new BlockScanner(plan, reader), _ -> {
            reader.findMisses(chunk -> Objects.requireNonNull(readAhead).request(morsel, chunk));
            return true;
        });
    }

    private int partitionOf(int morsel) {
        return Starts.rangeOf(firstMorsels, morsel);
    }

    /** Moves to each of the morsel's blocks that can match. The action is given the partition, and says whether to go on. */
    private void forEachBlock(int turn, PartitionReader reader, BlockScanner scanner, IntPredicate action) {
        int morsel = backwards ? parallelism() - 1 - turn : turn;
        int partition = partitionOf(morsel);
        Directory directory = reader.open(partitions.get(partition));
        for (int block = 0; block < directory.blockCount(); block++) {
            if (directory.firstRow(block) / Directory.BLOCK_ROWS == morsel - firstMorsels[partition]
                    && scanner.begin(partition, directory, block)
                    && !action.test(partition)) {
                return;
            }
        }
    }
}
