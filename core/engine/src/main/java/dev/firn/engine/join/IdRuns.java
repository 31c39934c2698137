package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.QueryContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a table's rows by their ids, by counting. No loop stores to a place that it has just fetched from memory: the
 * processor would then take the cache misses one at a time.
 */
final class IdRuns {
    private static final int STRETCH = Batch.MAX_ROWS;
    private static final int MIN_ROWS_TO_SHARE = 1 << 17;

    /** Each worker that counts reads all the ids, and takes those of its own range. */
    private static final int MAX_COUNTERS = 8;

    private IdRuns() {}

    /**
     * Gives the rows whose id is not negative, and fills {@code starts}, which has one place more than there are ids.
     * Unless a list is {@code needed}, it gives null for rows that are sorted already.
     */
    static int @Nullable [] sort(int[] ids, int[] starts, boolean needed, QueryContext context) {
        if (!needed && ascend(ids)) {
            for (int row = 0; row < ids.length; row++) {
                starts[ids[row] + 1] = row + 1;
            }
            Arrays.setAll(starts, id -> Math.max(starts[id], starts[Math.max(0, id - 1)]));
            return null;
        }
        int workers = ids.length < MIN_ROWS_TO_SHARE ? 1 : Math.min(MAX_COUNTERS, context.parallelism());
        int[] ranks = new int[ids.length];
        int idsEach = Math.ceilDiv(starts.length, workers);
        context.parallel(workers, worker -> count(ids, worker * idsEach, idsEach, starts, ranks));
        for (int id = 1; id < starts.length; id++) {
            starts[id] += starts[id - 1];
        }
        int[] sorted = new int[starts[starts.length - 1]];
        int rowsEach = Math.ceilDiv(ids.length, workers);
        context.parallel(workers, worker -> {
            int end = (int) Math.min(ids.length, (worker + 1L) * rowsEach);
            for (int from = worker * rowsEach; from < end; from += STRETCH) {
                place(ids, from, Math.min(end, from + STRETCH), starts, ranks, sorted);
            }
        });
        return sorted;
    }

    private static boolean ascend(int[] ids) {
        int row = 0;
        for (int previous = 0; row < ids.length && ids[row] >= previous; row++) {
            previous = ids[row];
        }
        return row == ids.length;
    }

    /** Counts each id at the place after its own, and gives each row the number of earlier ones with its id. */
    private static void count(int[] ids, int firstId, int idCount, int[] counts, int[] ranks) {
        int[] rows = new int[STRETCH];
        int[] own = new int[STRETCH];
        for (int from = 0; from < ids.length; from += STRETCH) {
            int found = 0;
            for (int row = from; row < Math.min(ids.length, from + STRETCH); row++) {
                int offset = ids[row] - firstId;
                rows[found] = row;
                found += (~offset & (offset - idCount)) >>> 31;
            }
            for (int index = 0; index < found; index++) {
                own[index] = ids[rows[index]] + 1;
            }
            for (int index = 0; index < found; index++) {
                own[index] = counts[own[index]]++;
            }
            for (int index = 0; index < found; index++) {
                ranks[rows[index]] = own[index];
            }
        }
    }

    private static void place(int[] ids, int from, int to, int[] starts, int[] ranks, int[] sorted) {
        for (int row = from; row < to; row++) {
            ranks[row] += starts[Math.max(0, ids[row])];
        }
        for (int row = from; row < to; row++) {
            if (ids[row] >= 0) {
                sorted[ranks[row]] = row;
            }
        }
    }
}
