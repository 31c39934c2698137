package dev.firn.engine.hash;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import java.util.Arrays;
import java.util.Objects;

/** Hashes rows by their values, whatever kind of vector holds them. */
public final class RowHasher {
    private static final long NULL_WORD = 0x5DEECE66DL;
    /** Differs from the tables' start, or the keys of one partition would crowd into one part of a table. */
    private static final long SEED = 0x2545F4914F6CDD1DL;

    private RowHasher() {}

    public static void hash(Batch keys, long[] hashes) {
        Arrays.fill(hashes, 0, keys.size(), SEED);
        for (Vector column : keys.columns()) {
            if (column instanceof LongVector longs && column.nulls() == null) {
                long[] values = longs.values();
                for (int row = 0; row < keys.size(); row++) {
                    hashes[row] = Hashes.combine(hashes[row], values[row]);
                }
            } else if (column instanceof LongVector longs) {
                long[] values = longs.values();
                boolean[] nulls = Objects.requireNonNull(longs.nulls());
                for (int row = 0; row < keys.size(); row++) {
                    hashes[row] = Hashes.combine(hashes[row], nulls[row] ? NULL_WORD : values[row]);
                }
            } else if (column.lane() == Lane.BYTES) {
                hashTexts(column, keys.size(), hashes);
            } else {
                for (int row = 0; row < keys.size(); row++) {
                    hashes[row] = Hashes.combine(hashes[row], column.isNull(row) ? NULL_WORD : numberWord(column, row));
                }
            }
        }
    }

    private static long numberWord(Vector column, int row) {
        if (column instanceof WideVector wide) {
            long low = wide.low()[row];
            return low + Hashes.of(wide.high()[row] - (low >> 63));
        }
        return Real.toOrderedBits(((RealVector) column).values()[row]);
    }

    private static void hashTexts(Vector column, int rows, long[] hashes) {
        BytesVector entries = BytesVector.entriesOf(column);
        int[] codes = DictionaryVector.codesOf(column);
        boolean[] nulls = column.nulls();
        long[] ofEntries = new long[entries.size() < rows ? entries.size() : 0];
        Arrays.setAll(ofEntries, entry -> word(entries, entry));
        for (int row = 0; row < rows; row++) {
            int entry = codes == null ? row : codes[row];
            long word = nulls != null && nulls[row]
                    ? NULL_WORD
                    : ofEntries.length > 0 ? ofEntries[entry] : word(entries, entry);
            hashes[row] = Hashes.combine(hashes[row], word);
        }
    }

    private static long word(BytesVector texts, int entry) {
        int start = texts.offsets()[entry];
        return Hashes.of(texts.data(), start, texts.offsets()[entry + 1] - start);
    }
}
