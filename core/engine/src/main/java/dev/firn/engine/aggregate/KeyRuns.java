package dev.firn.engine.aggregate;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import dev.firn.engine.compile.Primitives;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds runs of rows with equal keys, as the lines of one order are, so that each run's key is looked up once. */
final class KeyRuns {
    private static final int MIN_ROWS = 64;
    private static final int RESTING_BATCHES = 31;

    private final BatchBuffer heads;
    private int[] runOfRow = {};
    private int[] firstRows = {};
    private int resting;

    /** Above zero while most batches have had runs. */
    private int evidence;

    KeyRuns(List<Lane> lanes) {
        heads = new BatchBuffer(lanes);
    }

    boolean areUsual() {
        return evidence > 0;
    }

    /** The first row of each run, or null unless that is at most half of the rows. */
    @Nullable
    Batch firstOfEach(Batch keys) {
        int size = keys.size();
        if (size < MIN_ROWS || --resting >= 0) {
            return null;
        }
        if (runOfRow.length < size) {
            runOfRow = new int[Math.max(size, Batch.MAX_ROWS)];
            firstRows = new int[runOfRow.length + 1];
        }
        int[] runs = runOfRow;
        Arrays.fill(runs, 0, size, 0);
        runs[0] = 1;
        for (Vector column : keys.columns()) {
            markChanges(column, runs);
        }
        int count = 0;
        for (int row = 0; row < size; row++) {
            firstRows[count] = row;
            count += runs[row];
            runs[row] = count - 1;
        }
        boolean pays = 2 * count <= size;
        evidence = Math.clamp(evidence + (pays ? 1 : -1), -1, RESTING_BATCHES);
        if (!pays) {
            resting = areUsual() ? 0 : RESTING_BATCHES;
            return null;
        }
        heads.clear();
        heads.gather(keys, firstRows, 0, count);
        return heads.view();
    }

    /** Turns a value for each run into one for each of that many rows, in place. */
    void spread(int[] values, int rows) {
        int[] runs = runOfRow;
        System.arraycopy(values, 0, firstRows, 0, runs[rows - 1] + 1);
        int[] ofRun = firstRows;
        for (int row = 0; row < rows; row++) {
            values[row] = ofRun[runs[row]];
        }
    }

    /** A mark too many does no harm, as between two NULLs that lie over different values. */
    private static void markChanges(Vector column, int[] marks) {
        int size = column.size();
        switch (column) {
            case LongVector longs -> {
                long[] values = longs.values();
                for (int row = 1; row < size; row++) {
                    marks[row] |= (int) Primitives.differ(values[row], values[row - 1]);
                }
            }
            case DictionaryVector coded -> {
                int[] codes = coded.codes();
                for (int row = 1; row < size; row++) {
                    int difference = codes[row] ^ codes[row - 1];
                    marks[row] |= (difference | -difference) >>> 31;
                }
            }
            case BytesVector text -> {
                byte[] data = text.data();
                int[] at = text.offsets();
                for (int row = 1; row < size; row++) {
                    if (marks[row] == 0 && !ByteSearch.same(data, at[row - 1], at[row], data, at[row], at[row + 1])) {
                        marks[row] = 1;
                    }
                }
            }
            case RealVector _, WideVector _ -> Arrays.fill(marks, 0, size, 1);
        }
        boolean[] nulls = column.nulls();
        for (int row = 1; nulls != null && row < size; row++) {
            marks[row] |= (nulls[row] ? 1 : 0) ^ (nulls[row - 1] ? 1 : 0);
        }
    }
}
