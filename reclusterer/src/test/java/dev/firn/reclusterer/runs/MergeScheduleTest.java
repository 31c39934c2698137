package dev.firn.reclusterer.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.reclusterer.Reclustering;
import dev.firn.reclusterer.key.KeyRange;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Runs the schedule on a model table, whose partitions are arrays of keys. */
class MergeScheduleTest {
    private static final int PARTITION_ROWS = 100;

    private final Map<Piece, long[]> table = new LinkedHashMap<>();
    private final Random random = new Random(1);
    private boolean statisticsBoundTheKey = true;
    private int files;
    private long written;
    private long rewritten;

    private void add(long[] keys, @Nullable Value label) {
        LongSummaryStatistics range = Arrays.stream(keys).summaryStatistics();
        Bounds bounds = statisticsBoundTheKey ? Bounds.between(range.getMin(), range.getMax()) : Bounds.UNKNOWN;
        table.put(
                new Piece(
                        PartitionVersion.of(new StoredFile("f" + files++, 1), keys.length),
                        KeyRange.of(List.of(bounds)),
                        label),
                keys);
    }

    private void append(int rows, long from, long to) {
        add(random.longs(rows, from, to).toArray(), null);
        written += rows;
    }

    private void catchUp(boolean quiet) {
        for (int round = 0; ; round++) {
            assertThat(round).as("it comes to rest").isLessThan(20);
            List<List<Piece>> groups = quiet
                    ? MergeSchedule.whenQuiet(
                            pieces(), () -> (long) (Reclustering.REWRITES_PER_ROW * written) - rewritten)
                    : MergeSchedule.whenBusy(pieces());
            if (groups.isEmpty()) {
                return;
            }
            groups.forEach(this::merge);
        }
    }

    private void merge(List<Piece> group) {
        long[] keys = group.stream()
                .map(table::remove)
                .flatMapToLong(Arrays::stream)
                .sorted()
                .toArray();
        Value label = Int128.of(files);
        for (int from = 0; from < keys.length; from += PARTITION_ROWS) {
            add(Arrays.copyOfRange(keys, from, Math.min(keys.length, from + PARTITION_ROWS)), label);
        }
        rewritten += keys.length;
    }

    private List<Piece> pieces() {
        return List.copyOf(table.keySet());
    }

    /** From the keys themselves: the most partitions that reach across one gap between neighbouring values. */
    private int depth() {
        TreeMap<Long, Integer> steps = new TreeMap<>();
        for (long[] keys : table.values()) {
            steps.merge(Arrays.stream(keys).min().orElseThrow(), 1, Integer::sum);
            steps.merge(Arrays.stream(keys).max().orElseThrow(), -1, Integer::sum);
        }
        int[] depths = steps.values().stream().mapToInt(Integer::intValue).toArray();
        Arrays.parallelPrefix(depths, Integer::sum);
        return Arrays.stream(depths).max().orElse(0);
    }

    private void twoHundredShuffledAppends(long distinctKeys, boolean quiet) {
        for (int step = 0; step < 200; step++) {
            append(PARTITION_ROWS, 0, distinctKeys);
            catchUp(quiet);
            assertThat(depth()).isLessThanOrEqualTo(MergeSchedule.MAX_DEPTH);
        }
        catchUp(true);
        assertThat((double) rewritten / written).isLessThanOrEqualTo(4);
    }

    @Test
    void aBusyTableStaysShallowForFewRewrites() {
        twoHundredShuffledAppends(1_000_000, false);
    }

    @Test
    void soDoesOneThatIsQuietAfterEachAppend() {
        twoHundredShuffledAppends(1_000_000, true);
    }

    @Test
    void soDoesOneWithACoarseKey() {
        twoHundredShuffledAppends(30, false);
    }

    @Test
    void soDoesOneWhoseKeyNoStatisticBounds() {
        statisticsBoundTheKey = false;
        twoHundredShuffledAppends(1_000_000, false);
    }

    @Test
    void appendsInKeyOrderAreNeverRewritten() {
        for (int step = 0; step < 50; step++) {
            append(PARTITION_ROWS, step, step + 2L);
            catchUp(true);
        }
        assertThat(rewritten).isZero();
    }

    @Test
    void aQuietTableIsSortedOnceAndAFewStrayRowsDoNotRewriteIt() {
        IntStream.range(0, 5).forEach(_ -> append(PARTITION_ROWS, 0, 1_000_000));
        catchUp(false);
        assertThat(rewritten).isZero();
        catchUp(true);
        assertThat(depth()).isEqualTo(1);
        append(5, 0, 1_000_000);
        catchUp(true);
        assertThat(rewritten).isEqualTo(5 * PARTITION_ROWS);
    }

    @Test
    void lateRowsRewriteOnlyTheStretchThatTheyFallIn() {
        IntStream.range(0, 100).forEach(step -> append(PARTITION_ROWS, 1000L * step, 1000L * step + 1000));
        append(PARTITION_ROWS, 98_000, 100_000);
        catchUp(true);
        assertThat(depth()).isEqualTo(1);
        assertThat(rewritten).isEqualTo(3 * PARTITION_ROWS);
    }

    @Property(tries = 40, seed = "3", shrinking = ShrinkingMode.OFF)
    void anyHistoryComesToRestWithinTheLimit(@ForAll long seed) {
        table.clear();
        random.setSeed(seed);
        int keys = random.nextBoolean() ? 12 : 100_000;
        for (int step = 0; step < 80; step++) {
            int from = random.nextInt(keys);
            append(1 + random.nextInt(PARTITION_ROWS), from, from + 1L + random.nextInt(keys));
            if (random.nextInt(6) == 0) {
                catchUp(random.nextInt(4) == 0);
                assertThat(depth()).isLessThanOrEqualTo(MergeSchedule.MAX_DEPTH);
            }
        }
    }
}
