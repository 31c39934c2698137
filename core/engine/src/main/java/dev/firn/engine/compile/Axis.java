package dev.firn.engine.compile;

import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column as places from 0: a dictionary's codes, or the integers of a range, and last NULL if it
 * came.
 */
final class Axis {
    private static final int TOO_LONG = 1 << 24;
    private static final int SLACK_SHARE = 256;

    private @Nullable BytesVector dictionary;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;
    private int nullPlace;
    private boolean hasNull;

    int length() {
        return nullPlace + (hasNull ? 1 : 0);
    }

    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    boolean covers(Vector key) {
        return (hasNull || key.nulls() == null)
                && (key instanceof LongVector longs
                        ? longs.min() >= min && longs.max() <= max
                        : ((DictionaryVector) key).dictionary() == dictionary);
    }

    void extendTo(Vector key) {
        hasNull |= key.nulls() != null;
        if (key instanceof LongVector longs) {
            min = Math.min(min, longs.min());
            max = Math.max(max, longs.max());
            // Each block of scattered keys would otherwise move the ends a little further.
            long slack = Long.compareUnsigned(max - min, TOO_LONG) < 0 ? (max - min) / SLACK_SHARE : 0;
            min = Math.min(min, min - slack);
            max = Math.max(max, max + slack);
            nullPlace = Long.compareUnsigned(max - min, TOO_LONG) < 0 ? (int) (max - min) + 1 : TOO_LONG;
        } else {
            dictionary = ((DictionaryVector) key).dictionary();
            nullPlace = dictionary.size();
        }
    }

    /** Appends each row's place to its cell, as a last digit. For the first axis the cells may hold anything. */
    void addPlaces(Vector key, int[] cells, boolean isFirst) {
        boolean[] nulls = key.nulls();
        int rows = key.size();
        int length = length();
        int kept = isFirst ? 0 : length;
        if (key instanceof LongVector longs) {
            long[] values = longs.values();
            int base = (int) min;
            for (int row = 0; row < rows; row++) {
                cells[row] = cells[row] * kept + place((int) values[row] - base, nulls, row, length);
            }
        } else {
            int[] codes = ((DictionaryVector) key).codes();
            for (int row = 0; row < rows; row++) {
                cells[row] = cells[row] * kept + place(codes[row], nulls, row, length);
            }
        }
    }

    private static int place(int ofValue, boolean @Nullable [] nulls, int row, int length) {
        return nulls == null ? ofValue : ofValue + (-(nulls[row] ? 1 : 0) & (length - 1 - ofValue));
    }

    Vector valuesAt(int[] places) {
        boolean[] nulls = new boolean[places.length];
        long[] values = new long[places.length];
        for (int row = 0; row < places.length; row++) {
            nulls[row] = places[row] == nullPlace;
            values[row] = min + places[row];
        }
        return dictionary != null
                ? new DictionaryVector(places.length, places, hasNull ? nulls : null, dictionary)
                : new LongVector(places.length, values, hasNull ? nulls : null, min, max);
    }
}
