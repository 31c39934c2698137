package dev.firn.engine.join;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.compile.Evaluator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.sort.BatchSorter;
import dev.firn.engine.sort.KeyWords;
import dev.firn.engine.sort.RowOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spares a join on inequalities from trying every pair. The run of rows under each key is sorted by one of the values
 * compared, and a probe row tries only the stretch of it that binary searches leave. The condition still judges each pair.
 */
final class RangeSearch {
    private static final int MIN_RUN = 16;
    private static final int ROWS_TOGETHER = 1 << 16;

    /**
     * @param best for each place in a run, the greatest word up to there if the inequality wants greater ones, and
     *     otherwise the least from there on. Either ascends, whatever the run is sorted by
     */
    private record Limit(Inequality inequality, long[] best) {}

    private final JoinShape shape;
    private final List<Limit> limits = new ArrayList<>();

    private RangeSearch(JoinShape shape) {
        this.shape = shape;
    }

    /** Reorders the runs of {@code rowsById}, or gives null where that would not help. */
    static @Nullable RangeSearch of(
            JoinShape shape,
            Function<Inequality, @Nullable Vector> compared,
            int[] starts,
            int[] rowsById,
            QueryContext context) {
        List<Inequality> all = shape.inequalities;
        if (all.isEmpty() || !hasLongRuns(starts)) {
            return null;
        }
        // A value that is limited from both sides sorts best.
        Comparator<Inequality> byUses = Comparator.comparingLong(one ->
                all.stream().filter(other -> other.build().equals(one.build())).count());
        RangeSearch search = new RangeSearch(shape);
        int[] cuts = cuts(starts);
        for (Inequality inequality : all.stream().sorted(byUses.reversed()).toList()) {
            Vector values = compared.apply(inequality);
            if (values != null) {
                long[] words = new long[values.size()];
                boolean nullHolds = inequality.openEnd() == Inequality.OpenEnd.BUILD;
                long ofNull = inequality.wantsGreater() == nullHolds ? Long.MAX_VALUE : Long.MIN_VALUE;
                KeyWords.readRoughly(values, false, ofNull, words);
                boolean sorts = search.limits.isEmpty();
                long[] best = new long[rowsById.length];
                context.parallel(cuts.length - 1, part -> {
                    int[] runs = Arrays.copyOfRange(starts, cuts[part], cuts[part + 1] + 1);
                    for (int place = runs[0]; place < runs[runs.length - 1]; place++) {
                        best[place] = words[rowsById[place]];
                    }
                    if (sorts) {
                        sort(runs, best, rowsById);
                    }
                    keepBest(inequality.wantsGreater(), runs, best);
                });
                search.limits.add(new Limit(inequality, best));
            }
        }
        return search;
    }

    /** Whether most rows are in one. */
    private static boolean hasLongRuns(int[] starts) {
        long squares = 0;
        for (int id = 1; id < starts.length; id++) {
            squares += Math.powExact((long) starts[id] - starts[id - 1], 2);
        }
        return squares > (long) MIN_RUN * starts[starts.length - 1];
    }

    /** The ids between which runs are worked on together, from the first to the one after the last. */
    private static int[] cuts(int[] starts) {
        IntStream.Builder cuts = IntStream.builder().add(0);
        for (int id = 1, first = 0; id < starts.length; id++) {
            if (starts[id] - starts[first] >= ROWS_TOGETHER || id == starts.length - 1) {
                cuts.add(id);
                first = id;
            }
        }
        return cuts.build().toArray();
    }

    /** Sorts both arrays by the words, within each of the runs that lie between those places. */
    private static void sort(int[] runs, long[] words, int[] rowsById) {
        int from = runs[0];
        int size = runs[runs.length - 1] - from;
        long[] ids = new long[size];
        for (int id = 1; id < runs.length; id++) {
            Arrays.fill(ids, runs[id - 1] - from, runs[id] - from, id);
        }
        long[] oldWords = Arrays.copyOfRange(words, from, from + size);
        int[] oldRows = Arrays.copyOfRange(rowsById, from, from + size);
        RowOrder order = new RowOrder(List.of(new RowOrder.Key(0, false, false), new RowOrder.Key(1, false, false)));
        int[] sorted = new BatchSorter(order)
                .sort(new Batch(
                        size, List.of(LongVector.measure(size, ids, null), LongVector.measure(size, oldWords, null))));
        for (int place = 0; place < size; place++) {
            words[from + place] = oldWords[sorted[place]];
            rowsById[from + place] = oldRows[sorted[place]];
        }
    }

    private static void keepBest(boolean greatest, int[] runs, long[] words) {
        for (int id = 1; id < runs.length; id++) {
            for (int up = runs[id - 1] + 1, down = runs[id] - 2; up < runs[id]; up++, down--) {
                if (greatest) {
                    words[up] = Math.max(words[up], words[up - 1]);
                } else {
                    words[down] = Math.min(words[down], words[down + 1]);
                }
            }
        }
    }

    long retainedBytes() {
        return limits.stream().mapToLong(limit -> 8L * limit.best().length).sum();
    }

    /** One worker's means of searching. */
    final class Narrower {
        private final List<Evaluator> probeValues = limits.stream()
                .map(limit -> new Evaluator(shape.probe, limit.inequality().probe()))
                .toList();
        private final long[] words = new long[Batch.MAX_ROWS];
        private final int[] otherEnds = new int[Batch.MAX_ROWS];
        private final int[] searching = new int[Batch.MAX_ROWS];

        /** Shortens the stretch {@code [from, to)} of each probe row. */
        void narrow(Batch batch, int[] from, int[] to) {
            for (int index = 0; index < limits.size(); index++) {
                Limit limit = limits.get(index);
                Vector values;
                try {
                    values = probeValues.get(index).evaluate(batch);
                } catch (FirnException _) {
                    // The join's condition fails likewise, if it comes to ask about that row.
                    continue;
                }
                boolean[] open = limit.inequality().openEnd() == Inequality.OpenEnd.PROBE ? values.nulls() : null;
                if (limit.inequality().wantsGreater()) {
                    KeyWords.readRoughly(values, false, Long.MAX_VALUE, words);
                    System.arraycopy(to, 0, otherEnds, 0, batch.size());
                    search(limit.best(), 0, batch.size(), open, from, otherEnds);
                } else {
                    KeyWords.readRoughly(values, false, Long.MIN_VALUE, words);
                    System.arraycopy(from, 0, otherEnds, 0, batch.size());
                    search(limit.best(), 1, batch.size(), open, otherEnds, to);
                }
            }
        }

        /**
         * Moves both ends of each row's stretch to the first place that reaches its word plus {@code beyond}, unless
         * the row is {@code open}. The rows take each step together, so that their cache misses overlap.
         */
        private void search(long[] best, int beyond, int rows, boolean @Nullable [] open, int[] lows, int[] highs) {
            int left = 0;
            for (int row = 0; row < rows; row++) {
                searching[left] = row;
                left += open != null && open[row] ? 0 : (lows[row] - highs[row]) >>> 31;
            }
            for (int count = left; count > 0; count = left) {
                left = 0;
                for (int index = 0; index < count; index++) {
                    int row = searching[index];
                    int middle = (lows[row] + highs[row]) >>> 1;
                    int isShort = best[middle] < words[row] + beyond ? -1 : 0;
                    int low = lows[row] + ((middle + 1 - lows[row]) & isShort);
                    int high = middle + ((highs[row] - middle) & isShort);
                    lows[row] = low;
                    highs[row] = high;
                    searching[left] = row;
                    left += (low - high) >>> 31;
                }
            }
        }
    }
}
