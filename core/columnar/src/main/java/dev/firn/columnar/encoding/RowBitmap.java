package dev.firn.columnar.encoding;

import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import org.jspecify.annotations.Nullable;

/** A reusable set of a block's rows, one bit each. */
public final class RowBitmap {
    /** With one row in this many missing, spans are still long enough to beat a list. */
    private static final int DENSE_SPAN = 16;

    private static final IntVector LANE_NUMBERS =
            IntVector.zero(IntVector.SPECIES_PREFERRED).addIndex(1);

    private long[] words = {};
    private int wordCount;
    private int rows;
    /** Rows before this one have been taken. */
    private int nextRow;

    /** Holds every row of a block of that size. */
    public void fill(int rows) {
        wordCount = (rows + 63) >>> 6;
        if (words.length < wordCount) {
            words = new long[wordCount];
        }
        Arrays.fill(words, 0, wordCount, -1L);
        words[wordCount - 1] = -1L >>> -rows;
        this.rows = rows;
        nextRow = 0;
    }

    public void copyFrom(RowBitmap other) {
        fill(other.rows);
        System.arraycopy(other.words, 0, words, 0, wordCount);
    }

    public void remove(int row) {
        words[row >>> 6] &= ~(1L << row);
    }

    /** Removes the rows whose bits are set. */
    public void removeAll(long[] removed) {
        for (int word = 0; word < removed.length; word++) {
            words[word] &= ~removed[word];
        }
    }

    public boolean isEmpty() {
        for (int word = 0; word < wordCount; word++) {
            if (words[word] != 0) {
                return false;
            }
        }
        return true;
    }

    /** Lists the next rows, nearly filling {@code out} (at least 64 long) if there are enough. Gives 0 at the end. */
    public int takeRows(int[] out) {
        long[] bitmap = words;
        int count = 0;
        int word = nextRow >>> 6;
        for (; word < wordCount && count + Long.SIZE <= out.length; word++) {
            long bits = bitmap[word];
            int first = word << 6;
            int end = count + Long.bitCount(bits);
            if (bits == -1L) {
                for (int bit = 0; bit < Long.SIZE; bit += LANE_NUMBERS.length()) {
                    LANE_NUMBERS.add(first + bit).intoArray(out, count + bit);
                }
            } else {
                // Four at a time whether or not there are as many, which spares a mispredicted branch for each word.
                do {
                    out[count] = first + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                    out[count + 1] = first + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                    out[count + 2] = first + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                    out[count + 3] = first + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                    count += 4;
                } while (bits != 0);
            }
            count = end;
        }
        nextRow = word << 6;
        return count;
    }

    /** Whether so few rows are missing that {@link #takeSpans} is the better way to take them. */
    public boolean isDense() {
        return (rows - count()) * DENSE_SPAN <= rows;
    }

    public int count() {
        int count = 0;
        for (int word = 0; word < wordCount; word++) {
            count += Long.bitCount(words[word]);
        }
        return count;
    }

    /** The next rows, as many as {@code space} is long and valid until it is used again. Null at the end. */
    public @Nullable Rows takeSpans(int[] space) {
        int count = 0;
        int spans = 0;
        while (count < space.length && 2 * spans < space.length) {
            int start = (int) next(words, nextRow, rows, 0);
            if (start == rows) {
                break;
            }
            nextRow = (int) next(words, start, Math.min(rows, start + space.length - count), -1L);
            space[2 * spans] = start;
            space[2 * spans++ + 1] = nextRow - start;
            count += nextRow - start;
        }
        return count == 0 ? null : Rows.spans(space, spans, count);
    }

    /** The first bit from {@code from} that is set after flipping, or else {@code limit}. */
    static long next(long[] bitmap, long from, long limit, long flip) {
        for (long at = from; at < limit; at = (at | 63) + 1) {
            long bits = (bitmap[(int) (at >>> 6)] ^ flip) >>> at;
            if (bits != 0) {
                return Math.min(limit, at + Long.numberOfTrailingZeros(bits));
            }
        }
        return limit;
    }

    void removeRange(int from, int to) {
        int first = from >>> 6;
        int last = (to - 1) >>> 6;
        long head = -1L << from;
        long tail = -1L >>> -to;
        if (first == last) {
            words[first] &= ~(head & tail);
        } else {
            words[first] &= ~head;
            Arrays.fill(words, first + 1, last, 0);
            words[last] &= ~tail;
        }
    }

    long[] words() {
        return words;
    }

    int wordCount() {
        return wordCount;
    }
}
