package dev.firn.engine.hash;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.Batch;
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
            } else if (column instanceof DictionaryVector coded
                    && coded.dictionary().size() < keys.size()) {
                long[] entries = new long[coded.dictionary().size()];
                Arrays.setAll(entries, code -> word(coded.dictionary(), code));
                for (int row = 0; row < keys.size(); row++) {
                    hashes[row] =
                            Hashes.combine(hashes[row], coded.isNull(row) ? NULL_WORD : entries[coded.codes()[row]]);
                }
            } else {
                for (int row = 0; row < keys.size(); row++) {
                    hashes[row] = Hashes.combine(hashes[row], column.isNull(row) ? NULL_WORD : word(column, row));
                }
            }
        }
    }

    private static long word(Vector column, int row) {
        if (column instanceof LongVector longs) {
            return longs.values()[row];
        } else if (column instanceof WideVector wide) {
            long low = wide.low()[row];
            return low + Hashes.of(wide.high()[row] - (low >> 63));
        } else if (column instanceof RealVector reals) {
            return Real.toOrderedBits(reals.values()[row]);
        }
        Bytes bytes = (Bytes) column.valueAt(row);
        return Hashes.of(bytes.array(), bytes.offset(), bytes.length());
    }
}
