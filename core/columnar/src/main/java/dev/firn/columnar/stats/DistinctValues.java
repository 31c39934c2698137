package dev.firn.columnar.stats;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.firn.columnar.value.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Estimates of how many different values some files hold. Large files also have a small sketch, which tells how far they
 * hold the same ones.
 *
 * @param sum the files' own estimates, added up
 * @param most the greatest of those
 * @param sketchedSum the part of the sum that comes from files with a sketch
 * @param sketch the union of their sketches
 */
public record DistinctValues(
        long sum, long most, long sketchedSum, @Nullable Bytes sketch) {
    public static final DistinctValues NONE = new DistinctValues(0, 0, 0, null);
    public static final int SKETCH_BYTES = 64;

    /** Values that come this often within small files are taken to be the same ones in each. */
    private static final int REPEATS_OF_A_SHARED_VALUE = 20;

    /** A sketch errs by about a tenth, so one this near the sum shows no sharing. */
    private static final double SHARE_WHEN_DISJOINT = 0.7;

    public static DistinctValues of(ColumnStats file) {
        return new DistinctValues(
                file.distinct(), file.distinct(), file.sketch() == null ? 0 : file.distinct(), file.sketch());
    }

    public DistinctValues plus(DistinctValues other) {
        Bytes union = sketch == null
                ? other.sketch
                : other.sketch == null
                        ? sketch
                        : Bytes.of(copyOf(sketch).add(copyOf(other.sketch)).getState());
        return new DistinctValues(sum + other.sum, Math.max(most, other.most), sketchedSum + other.sketchedSum, union);
    }

    /** For all the files together, which have that many rows. */
    public long estimate(long rows) {
        if (sketch == null) {
            return sum * REPEATS_OF_A_SHARED_VALUE < rows ? most : Math.min(rows, sum);
        }
        double share = copyOf(sketch).getDistinctCountEstimate() / sketchedSum;
        return Math.min(rows, share >= SHARE_WHEN_DISJOINT ? sum : Math.max(most, Math.round(sum * share)));
    }

    private static UltraLogLog copyOf(Bytes state) {
        return UltraLogLog.wrap(state.toArray());
    }
}
