package dev.firn.engine.join;

import dev.firn.columnar.encoding.IntegerSet;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set of integers from a range that is small for their number, as one bit for each integer in the range. */
final class KeyBitmap {
    private static final int MAX_WORDS_SEARCHED = 1 << 14;
    private static final long MAX_BITS_PER_KEY = 512;

    /** A larger bitmap that is not read in order misses the cache more often than a hash table would. */
    private static final long CACHED_BITS = 1 << 27;

    private static final long MAX_BITS_PER_SCATTERED_KEY = 32;
    private static final int SAMPLES = 256;

    private final long min;
    private final long range;
    /** The bit at {@code range} stands for every value outside. */
    private final long[] words;

    private KeyBitmap(LongVector keys, LongVector measured) {
        min = measured.min();
        range = measured.max() - min + 1;
        words = IntegerSet.newBitmap(range);
        long[] values = keys.values();
        boolean[] nulls = keys.nulls();
        for (int row = 0; row < keys.size(); row++) {
            if (nulls == null || !nulls[row]) {
                long bit = values[row] - min;
                words[(int) (bit >>> 6)] |= 1L << bit;
            }
        }
    }

    /** The keys that are not NULL, or null if a bitmap does not suit them. {@code freeBits} always do. */
    static @Nullable KeyBitmap of(Vector keys, long freeBits) {
        if (keys instanceof LongVector longs) {
            LongVector measured = LongVector.measure(longs.size(), longs.values(), longs.nulls());
            long limit = Math.min(1L << 34, freeBits + MAX_BITS_PER_KEY * keys.size());
            if (limit > CACHED_BITS && !mostlyAscends(longs)) {
                limit = Math.max(CACHED_BITS, MAX_BITS_PER_SCATTERED_KEY * keys.size());
            }
            if (Long.compareUnsigned(measured.max() - measured.min(), limit) < 0) {
                return new KeyBitmap(longs, measured);
            }
        }
        return null;
    }

    static boolean mostlyAscends(LongVector keys) {
        int descents = 0;
        for (int row = 1; row < keys.size(); row += keys.size() / SAMPLES + 1) {
            descents += keys.values()[row] < keys.values()[row - 1] ? 1 : 0;
        }
        return descents < SAMPLES / 8;
    }

    IntegerSet asSet() {
        return IntegerSet.ofBitmap(min, min + range - 1, words);
    }

    /** The number of keys before each word, and last their total. With it, a key's rank is a perfect hash. */
    int[] ranks() {
        int[] before = new int[(int) (range >>> 6) + 2];
        for (int word = 0; word < before.length - 1; word++) {
            before[word + 1] = before[word] + Long.bitCount(words[word]);
        }
        return before;
    }

    /** Gives each value's rank among the keys, or -1. */
    void find(Vector values, int[] ranks, int[] ids) {
        long[] source = plain(values);
        int rows = values.size();
        if (ranks[ranks.length - 1] == range) {
            for (int row = 0; row < rows; row++) {
                long offset = source[row] - min;
                ids[row] = Long.compareUnsigned(offset, range) < 0 ? (int) offset : -1;
            }
        } else {
            for (int row = 0; row < rows; row++) {
                long bit = bit(source[row]);
                int index = (int) (bit >>> 6);
                long upToKey = words[index] << ~bit;
                ids[row] = (ranks[index] + Long.bitCount(upToKey) - 1) | ~(int) (upToKey >> 63);
            }
        }
        boolean[] nulls = values.nulls();
        for (int row = 0; nulls != null && row < rows; row++) {
            ids[row] |= nulls[row] ? -1 : 0;
        }
    }

    /** May let NULL rows through. */
    int select(Vector values, int[] rowsOut) {
        long[] source = plain(values);
        int count = 0;
        for (int row = 0; row < values.size(); row++) {
            long bit = bit(source[row]);
            rowsOut[count] = row;
            count += (int) (words[(int) (bit >>> 6)] >>> bit) & 1;
        }
        return count;
    }

    /** Whether a key may lie from {@code low} to {@code high}. It gives up on long stretches. */
    boolean mightHaveBetween(long low, long high) {
        long from = Math.max(low, min);
        long to = Math.min(high, min + range - 1);
        if (from > to) {
            return false;
        }
        int first = (int) ((from - min) >>> 6);
        int last = (int) ((to - min) >>> 6);
        for (int index = first; index <= last; index++) {
            long word = words[index] & (index == first ? -1L << (from - min) : -1L);
            if ((index == last ? word << ~(to - min) : word) != 0 || index - first > MAX_WORDS_SEARCHED) {
                return true;
            }
        }
        return false;
    }

    private long bit(long value) {
        long offset = value - min;
        return Long.compareUnsigned(offset, range) < 0 ? offset : range;
    }

    /** The values as longs, with one outside the range for each that is too wide. */
    private long[] plain(Vector values) {
        if (!(values instanceof WideVector wide)) {
            return ((LongVector) values).values();
        }
        long[] result = new long[wide.size()];
        Arrays.setAll(result, row -> wide.high()[row] == wide.low()[row] >> 63 ? wide.low()[row] : min - 1);
        return result;
    }

    long retainedBytes() {
        return 8L * words.length;
    }
}
