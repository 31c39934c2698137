package dev.firn.columnar.encoding;

import java.util.Arrays;

/** A reusable set of a block's rows, one bit each. */
public final class RowBitmap {
    private long[] words = {};
    private int wordCount;
    private int nextWord;

    /** Holds every row of a block of that size. */
    public void fill(int rows) {
        wordCount = (rows + 63) >>> 6;
        if (words.length < wordCount) {
            words = new long[wordCount];
        }
        Arrays.fill(words, 0, wordCount, -1L);
        words[wordCount - 1] = -1L >>> -rows;
        nextWord = 0;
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
        int word = nextWord;
        for (; word < wordCount && count + Long.SIZE <= out.length; word++) {
            long bits = bitmap[word];
            int first = word << 6;
            int end = count + Long.bitCount(bits);
            if (bits == -1L) {
                for (int bit = 0; bit < Long.SIZE; bit++) {
                    out[count + bit] = first + bit;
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
        nextWord = word;
        return count;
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
