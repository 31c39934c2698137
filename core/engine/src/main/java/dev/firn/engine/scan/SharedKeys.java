package dev.firn.engine.scan;

import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.QueryContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The values of an integer column that more than one block of a scan may hold. Any other lies in one morsel. */
public final class SharedKeys {
    /** Their directories are all fetched before the scan starts. */
    private static final int MOST_PARTITIONS = 4096;

    private static final int SAMPLED_PARTITIONS = 3;
    private static final double MAX_SHARED_PART = 0.1;

    /** With fewer possible values, a table of them all fits the processor's cache. */
    private static final double MIN_VALUES = 100_000;

    private record Range(long low, long high) {
        double width() {
            return (double) high - low + 1;
        }
    }

    /** Of ranges that ascend and do not touch. */
    private final long[] lows;

    private final long[] highs;
    private final double allValues;
    private final double sharedValues;

    private SharedKeys(List<Range> blocks) {
        List<Range> shared = new ArrayList<>();
        List<Range> sorted =
                blocks.stream().sorted(Comparator.comparingLong(Range::low)).toList();
        long reached = sorted.isEmpty() ? 0 : sorted.getFirst().high();
        double covered = sorted.isEmpty() ? 0 : sorted.getFirst().width();
        for (Range block : sorted.stream().skip(1).toList()) {
            covered += block.high() <= reached ? 0 : new Range(Math.max(block.low(), reached), block.high()).width();
            if (block.low() <= reached) {
                Range overlap = new Range(block.low(), Math.min(block.high(), reached));
                if (!shared.isEmpty() && overlap.low() <= shared.getLast().high()) {
                    Range last = shared.removeLast();
                    overlap = new Range(last.low(), Math.max(last.high(), overlap.high()));
                }
                shared.add(overlap);
            }
            reached = Math.max(reached, block.high());
        }
        lows = shared.stream().mapToLong(Range::low).toArray();
        highs = shared.stream().mapToLong(Range::high).toArray();
        sharedValues = shared.stream().mapToDouble(Range::width).sum();
        allValues = covered;
    }

    /** Empty unless the column has many values and few are shared, as when the rows are stored in its order. */
    public static Optional<SharedKeys> of(
            QueryContext context, Storage storage, StoredColumn column, List<PartitionVersion> partitions) {
        long rows = partitions.stream().mapToLong(PartitionVersion::rows).sum();
        if (rows < 2 * MIN_VALUES || partitions.size() > MOST_PARTITIONS) {
            return Optional.empty();
        }
        List<Range> blocks = Collections.synchronizedList(new ArrayList<>());
        int sampled = Math.min(SAMPLED_PARTITIONS, partitions.size());
        partitions.subList(0, sampled).forEach(partition -> blocks.addAll(ranges(storage, column, partition)));
        if (!new SharedKeys(blocks).areFew()) {
            return Optional.empty();
        }
        context.parallel(
                partitions.size() - sampled,
                index -> blocks.addAll(ranges(storage, column, partitions.get(sampled + index))));
        return Optional.of(new SharedKeys(blocks)).filter(keys -> keys.areFew() && keys.allValues >= MIN_VALUES);
    }

    private boolean areFew() {
        return sharedValues <= MAX_SHARED_PART * allValues;
    }

    private static List<Range> ranges(Storage storage, StoredColumn column, PartitionVersion partition) {
        List<Range> ranges = new ArrayList<>();
        try (PartitionReader reader = new PartitionReader(storage, List.of(column), new Counters())) {
            Directory directory = reader.open(partition);
            for (int block = 0; block < directory.blockCount(); block++) {
                reader.moveTo(block);
                Bounds bounds = reader.bounds(0);
                if (bounds.mayHaveValue()) {
                    ranges.add(
                            bounds.fitsLong()
                                            && bounds.min() instanceof Int128 min
                                            && bounds.max() instanceof Int128 max
                                    ? new Range(min.low(), max.low())
                                    : new Range(Long.MIN_VALUE, Long.MAX_VALUE));
                }
            }
        }
        return ranges;
    }

    /** Whether a value from {@code low} to {@code high} is among them. */
    public boolean anyBetween(long low, long high) {
        int found = Arrays.binarySearch(highs, low);
        int first = found >= 0 ? found : -found - 1;
        return first < lows.length && lows[first] <= high;
    }
}
