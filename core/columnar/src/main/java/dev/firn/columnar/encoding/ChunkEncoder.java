package dev.firn.columnar.encoding;

import dev.firn.columnar.encoding.SequenceWriter.Range;
import dev.firn.columnar.stats.ValueSummary;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Gives a block's column its light form. One thread uses it, for chunk after chunk. */
public final class ChunkEncoder {
    private static final int MAX_DECIMALS = 9;

    /** After this many rows of nearly all different values, a dictionary is given up. */
    private static final int DICTIONARY_TRIAL_ROWS = 8192;

    private final LightForm light = new LightForm();
    private long[] values = {};
    private long[] spare = {};
    private long[] nullBits = {};
    private int rows;
    private int nullCount;

    /** A chunk that needs no dictionary, and of which no statistics are kept. */
    public LightForm encodeAlone(Vector vector) {
        return encode(List.of(vector), null, new ValueSummary(false));
    }

    /** Encodes the vectors, taken end to end, and tells {@code summary} what they hold, but for text without a dictionary. */
    public LightForm encode(List<Vector> vectors, @Nullable TextDictionary dictionary, ValueSummary summary) {
        findNulls(vectors);
        summary.addRows(rows, nullCount);
        switch (vectors.getFirst().lane()) {
            case INTEGER -> encodeIntegers(vectors, summary);
            case REAL -> encodeReals(vectors, summary);
            case BYTES -> {
                if (dictionary == null) {
                    writeText(vectors);
                } else if (!encodeCodes(vectors, dictionary, summary)) {
                    writeText(vectors);
                    vectors.forEach(summary::addText);
                }
            }
        }
        return light;
    }

    private void findNulls(List<Vector> vectors) {
        rows = 0;
        for (Vector vector : vectors) {
            rows += vector.size();
        }
        if (values.length <= rows) {
            values = new long[rows + 1];
            nullBits = new long[(rows >>> 6) + 1];
        }
        Arrays.fill(nullBits, 0, (rows + 63) >>> 6, 0);
        nullCount = 0;
        int at = 0;
        for (Vector vector : vectors) {
            boolean[] nulls = vector.nulls();
            for (int row = 0; nulls != null && row < vector.size(); row++) {
                int bit = nulls[row] ? 1 : 0;
                nullBits[(at + row) >>> 6] |= (long) bit << (at + row);
                nullCount += bit;
            }
            at += vector.size();
        }
    }

    private void begin(ChunkKind kind, int decimals) {
        light.begin(kind, rows, decimals);
        int words = nullCount == 0 ? 0 : (rows + 63) >>> 6;
        int at = light.addBytes(8 * words);
        for (int word = 0; word < words; word++) {
            LightForm.putWord(light.array(), at + 8 * word, nullBits[word]);
        }
    }

    /** A NULL row repeats a neighbour, so that it widens no range and breaks no run. */
    private void fillNulls(long[] column) {
        if (nullCount == 0) {
            return;
        }
        int first = 0;
        while (first < rows && ((nullBits[first >>> 6] >>> first) & 1) != 0) {
            first++;
        }
        long firstValue = first < rows ? column[first] : 0;
        for (int word = 0; word << 6 < rows; word++) {
            for (long bits = nullBits[word]; bits != 0; bits &= bits - 1) {
                int row = (word << 6) + Long.numberOfTrailingZeros(bits);
                column[row] = row == 0 ? firstValue : column[row - 1];
            }
        }
    }

    private long[] spare() {
        if (spare.length < rows) {
            spare = new long[values.length];
        }
        return spare;
    }

    private void encodeIntegers(List<Vector> vectors, ValueSummary summary) {
        boolean anyWide = false;
        int at = 0;
        for (Vector vector : vectors) {
            anyWide |= vector instanceof WideVector;
            long[] low = vector instanceof WideVector wide ? wide.low() : ((LongVector) vector).values();
            System.arraycopy(low, 0, values, at, vector.size());
            at += vector.size();
        }
        fillNulls(values);
        if (anyWide && collectHighHalves(vectors)) {
            begin(ChunkKind.WIDES, 0);
            SequenceWriter.write(values, rows, light);
            SequenceWriter.write(spare, rows, light);
            summary.addWides(spare, values, rows);
            return;
        }
        begin(ChunkKind.LONGS, 0);
        Range range = SequenceWriter.write(values, rows, light);
        if (nullCount < rows) {
            summary.addBounds(Int128.of(range.min()), Int128.of(range.max()));
            summary.countDistinct(values, rows, range.min(), range.max());
            summary.noteOrder(values, rows);
        }
    }

    /** Whether any value needs its high half. */
    private boolean collectHighHalves(List<Vector> vectors) {
        long[] high = spare();
        int at = 0;
        for (Vector vector : vectors) {
            for (int row = 0; row < vector.size(); row++, at++) {
                high[at] = vector instanceof WideVector wide ? wide.high()[row] : values[at] >> 63;
            }
        }
        fillNulls(high);
        for (int row = 0; row < rows; row++) {
            if (high[row] != values[row] >> 63) {
                return true;
            }
        }
        return false;
    }

    private void encodeReals(List<Vector> vectors, ValueSummary summary) {
        int at = 0;
        for (Vector vector : vectors) {
            double[] reals = ((RealVector) vector).values();
            for (int row = 0; row < vector.size(); row++) {
                // Unlike Real.toOrderedBits, this keeps the two zeros apart.
                long bits = Double.doubleToLongBits(reals[row]);
                values[at++] = bits ^ ((bits >> 63) >>> 1);
            }
        }
        fillNulls(values);
        int decimals = 0;
        while (decimals <= MAX_DECIMALS && !scalesToIntegers((double) Math.powExact(10L, decimals))) {
            decimals++;
        }
        boolean isDecimal = decimals <= MAX_DECIMALS;
        long[] stored = isDecimal ? spare : values;
        begin(isDecimal ? ChunkKind.DECIMAL_REALS : ChunkKind.REALS, decimals);
        Range range = SequenceWriter.write(stored, rows, light);
        if (nullCount < rows) {
            double divisor = Math.powExact(10L, decimals);
            LongFunction<Real> real = value -> new Real(isDecimal ? value / divisor : Real.fromOrderedBits(value));
            summary.addBounds(real.apply(range.min()), real.apply(range.max()));
            summary.countDistinct(values, rows, Long.MIN_VALUE, Long.MAX_VALUE);
        }
    }

    private boolean scalesToIntegers(double factor) {
        long[] scaled = spare();
        for (int row = 0; row < rows; row++) {
            double real = Real.fromOrderedBits(values[row]);
            scaled[row] = Math.round(real * factor);
            if (Double.doubleToRawLongBits(scaled[row] / factor) != Double.doubleToRawLongBits(real)) {
                return false;
            }
        }
        return true;
    }

    private boolean encodeCodes(List<Vector> vectors, TextDictionary partition, ValueSummary summary) {
        BlockCoder coder = new BlockCoder();
        int at = 0;
        for (Vector vector : vectors) {
            boolean fits = coder.code(vector, values, at);
            at += vector.size();
            int distinct = coder.dictionary.size();
            if (!fits || distinct > rows / 2 || (at >= DICTIONARY_TRIAL_ROWS && distinct > 0.93 * at)) {
                return false;
            }
        }
        int[] codes = nullCount == rows ? null : partition.merge(coder.dictionary);
        if (codes == null) {
            return false;
        }
        fillNulls(values);
        for (int row = 0; row < rows; row++) {
            values[row] = codes[(int) values[row]];
        }
        begin(ChunkKind.CODES, 0);
        SequenceWriter.write(values, rows, light);
        summary.addText(coder.dictionary.entries());
        return true;
    }

    private void writeText(List<Vector> vectors) {
        List<BytesVector> flat = new ArrayList<>(vectors.size());
        long end = 0;
        int at = 0;
        for (Vector vector : vectors) {
            BytesVector text = vector instanceof DictionaryVector coded ? coded.spellOut() : (BytesVector) vector;
            flat.add(text);
            int[] offsets = text.offsets();
            for (int row = 0; row < text.size(); row++) {
                values[at++] = end + offsets[row] - offsets[0];
            }
            end += offsets[text.size()] - offsets[0];
        }
        values[rows] = end;
        begin(ChunkKind.TEXT, 0);
        SequenceWriter.writePart(values, rows + 1, light);
        int target = light.addBytes(Math.toIntExact(end));
        for (BytesVector text : flat) {
            int length = text.offsets()[text.size()] - text.offsets()[0];
            System.arraycopy(text.data(), text.offsets()[0], light.array(), target, length);
            target += length;
        }
    }
}
