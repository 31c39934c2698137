package dev.firn.columnar.stats;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Utf8;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the statistics of a block's column, or of a file's from those of its blocks. */
public final class ValueSummary {
    /** Longer text is kept only as a bound of about this many bytes. */
    private static final int MAX_BOUND_BYTES = 64;

    private static final int SKETCH_PRECISION = 9;

    /** For fewer, the sketch would be a fair part of what a column takes. */
    private static final int MIN_VALUES_SKETCHED = 10_000;

    private static final int SMALL_SPAN = 1 << 16;
    private static final int STRETCH = 1 << 12;

    private final UltraLogLog sketch = UltraLogLog.create(SKETCH_PRECISION);
    private final boolean countsValues;
    private final byte[] longestRuns;
    private @Nullable Value min;
    private @Nullable Value max;
    private int rows;
    private int nullCount;
    private boolean ascends;

    /** Without {@code countsValues}, it saves hashing integers and floats, and takes them all to differ. */
    public ValueSummary(boolean countsValues) {
        this(countsValues, new byte[1 << SKETCH_PRECISION]);
    }

    private ValueSummary(boolean countsValues, byte[] longestRuns) {
        this.countsValues = countsValues;
        this.longestRuns = longestRuns;
    }

    /**
     * A summary that will be merged into this one, and so leaves out of its sketch what other parts have outdone. Parts may
     * race over the runs: a lost write only lets more hashes through.
     */
    public ValueSummary newPart() {
        return new ValueSummary(countsValues, longestRuns);
    }

    public void addRows(int count, int nulls) {
        rows += count;
        nullCount += nulls;
    }

    public void addBounds(Value low, Value high) {
        if (min == null || low.compareTo(min) < 0) {
            min = low;
        }
        if (max == null || high.compareTo(max) > 0) {
            max = high;
        }
    }

    /** Given all of a block's rows, with a neighbour's value for each NULL. */
    public void noteOrder(long[] values, int count) {
        int row = 1;
        while (row < count && values[row - 1] < values[row]) {
            row++;
        }
        ascends = row >= count;
    }

    /** The values lie from {@code low} to {@code high}. */
    public void countDistinct(long[] values, int count, long low, long high) {
        if (!countsValues) {
            return;
        } else if (Long.compareUnsigned(high - low, Math.min(count, SMALL_SPAN)) >= 0) {
            long[] telling = new long[Math.min(count, STRETCH)];
            for (int from = 0; from < count; from += STRETCH) {
                for (int left = keepTelling(values, from, Math.min(count, from + STRETCH), telling); left > 0; left--) {
                    count(telling[left - 1]);
                }
            }
            return;
        }
        boolean[] seen = new boolean[(int) (high - low) + 1];
        for (int row = 0; row < count; row++) {
            seen[(int) (values[row] - low)] = true;
        }
        for (int offset = 0; offset < seen.length; offset++) {
            if (seen[offset]) {
                count(Hashes.of(low + offset + 1));
            }
        }
    }

    /** Lists the hashes that may matter, without a branch, since which they are cannot be guessed. */
    private int keepTelling(long[] values, int from, int to, long[] hashes) {
        long mustBeZero = bitsThatMustBeZero();
        int kept = 0;
        for (int row = from; row < to; row++) {
            long hash = Hashes.of(values[row] + 1);
            hashes[kept] = hash;
            kept += (int) (((hash & mustBeZero) - 1) >>> 63);
        }
        return kept;
    }

    /** A register heeds only its three longest runs of zeros, so most hashes need not reach the sketch. */
    private void count(long hash) {
        int register = (int) (hash >>> -SKETCH_PRECISION);
        int zeros = Long.numberOfLeadingZeros(hash << SKETCH_PRECISION);
        if (zeros + 2 >= longestRuns[register]) {
            if (zeros > longestRuns[register]) {
                longestRuns[register] = (byte) zeros;
            }
            sketch.add(hash);
        }
    }

    /** For a hash to matter to any register. */
    private long bitsThatMustBeZero() {
        int shortest = Long.SIZE - SKETCH_PRECISION;
        for (byte run : longestRuns) {
            shortest = Math.min(shortest, run);
        }
        return ~(-1L >>> Math.max(0, shortest - 2)) >>> SKETCH_PRECISION;
    }

    public void addWides(long[] high, long[] low, int count) {
        int least = 0;
        int greatest = 0;
        for (int row = 0; row < count; row++) {
            Int128 value = new Int128(high[row], low[row]);
            least = Int128.compare(value, new Int128(high[least], low[least])) < 0 ? row : least;
            greatest = Int128.compare(value, new Int128(high[greatest], low[greatest])) > 0 ? row : greatest;
            count(Hashes.combine(high[row], low[row]));
        }
        addBounds(new Int128(high[least], low[least]), new Int128(high[greatest], low[greatest]));
    }

    public void addText(Vector text) {
        BytesVector entries = BytesVector.entriesOf(text);
        int[] codes = DictionaryVector.codesOf(text);
        boolean[] nulls = text.nulls();
        byte[] data = entries.data();
        int[] offsets = entries.offsets();
        int lowestFirst = firstByte(min, Integer.MAX_VALUE);
        int highestFirst = firstByte(max, Integer.MIN_VALUE);
        for (int row = 0; row < text.size(); row++) {
            if (nulls == null || !nulls[row]) {
                int entry = codes == null ? row : codes[row];
                int start = offsets[entry];
                int length = offsets[entry + 1] - start;
                count(Hashes.of(data, start, length));
                int first = length == 0 ? -1 : data[start] & 0xFF;
                if (first <= lowestFirst || first >= highestFirst) {
                    addTextBound(data, start, length);
                    lowestFirst = firstByte(min, 0);
                    highestFirst = firstByte(max, 0);
                }
            }
        }
    }

    private static int firstByte(@Nullable Value bound, int whenAbsent) {
        return bound instanceof Bytes bytes ? (bytes.length() == 0 ? -1 : bytes.at(0) & 0xFF) : whenAbsent;
    }

    /** One byte more than a bound holds is enough to know later that it was cut. */
    private void addTextBound(byte[] data, int start, int length) {
        Bytes value = new Bytes(data, start, Math.min(length, MAX_BOUND_BYTES + 1));
        if (!(min instanceof Bytes least) || Bytes.compare(value, least) < 0) {
            min = value.copy();
        }
        if (!(max instanceof Bytes greatest) || Bytes.compare(value, greatest) > 0) {
            max = value.copy();
        }
    }

    /** Takes in the block that follows. */
    public void merge(ValueSummary other) {
        ascends = other.ascends
                && (rows == 0 || (ascends && max != null && other.min != null && max.compareTo(other.min) < 0));
        addRows(other.rows, other.nullCount);
        if (other.min != null && other.max != null) {
            addBounds(other.min, other.max);
        }
        sketch.add(other.sketch);
    }

    public Bounds bounds(DataType type) {
        boolean ordered = !type.kind().isSemiStructured();
        Value low = min instanceof Bytes text && isLong(text) ? shortenDown(text) : min;
        Value high = max instanceof Bytes text && isLong(text) ? shortenUp(text) : max;
        return new Bounds(ordered ? low : null, ordered ? high : null, nullCount < rows, nullCount > 0);
    }

    public ColumnStats stats(int field, DataType type) {
        Bounds bounds = bounds(type);
        int values = rows - nullCount;
        int distinct = values <= 1 || !countsValues
                ? values
                : Math.clamp(Math.round(sketch.getDistinctCountEstimate()), 1, values);
        boolean exact = Objects.equals(bounds.min(), min) && Objects.equals(bounds.max(), max);
        Bytes small = values < MIN_VALUES_SKETCHED || !countsValues
                ? null
                : Bytes.of(sketch.downsize(Integer.numberOfTrailingZeros(DistinctValues.SKETCH_BYTES))
                        .getState());
        return new ColumnStats(field, bounds.min(), bounds.max(), rows, nullCount, distinct, small, exact, ascends);
    }

    private static boolean isLong(Bytes text) {
        return text.length() > MAX_BOUND_BYTES;
    }

    // Both cut between characters, so that a bound of valid UTF-8 is valid too.

    private static Bytes shortenDown(Bytes text) {
        int length = MAX_BOUND_BYTES;
        while (length > 0 && Utf8.isContinuation(text.at(length))) {
            length--;
        }
        return text.slice(0, length).copy();
    }

    private static @Nullable Bytes shortenUp(Bytes text) {
        for (int length = MAX_BOUND_BYTES; length > 0; length--) {
            int last = text.at(length - 1) & 0xFF;
            if (!Utf8.isContinuation(text.at(length)) && last != 0x7F && last != 0xBF && last != 0xFF) {
                byte[] bound = text.slice(0, length).toArray();
                bound[length - 1]++;
                return Bytes.of(bound);
            }
        }
        return null;
    }
}
