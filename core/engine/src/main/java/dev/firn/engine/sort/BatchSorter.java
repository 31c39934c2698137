package dev.firn.engine.sort;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts one batch of any size, for one worker, keeping ties in their order. It sorts by the leading bits in which a
 * key's words differ, packed into one long with the row's number, and then does the same within each stretch of ties.
 */
public final class BatchSorter {
    /** The working memory that a sort needs. */
    static final int BYTES_PER_ROW = Integer.BYTES + 2 * Long.BYTES;

    private static final int DIGIT_BITS = 11;
    private static final int SMALL_DIGIT_BITS = 8;
    private static final int MIN_ROWS_FOR_DIGIT = 4096;
    private static final int MIN_ROWS_FOR_RADIX = 96;
    private static final int MAX_ROWS_FOR_TWO_PASSES = 1 << 18;
    /** One bit of the upper half stays clear, so that packed values compare as signed. */
    private static final int PACKED_BITS = 31;
    /** The word before a key's first, which tells NULLs from values. */
    private static final int NULL_WORD = -1;

    private final List<RowOrder.Key> keys;
    private final int[] counts = new int[1 << DIGIT_BITS];
    private Batch batch = new Batch(0, List.of());
    private int[] rows = {};
    private long[] words = {};
    private long[] spare = {};

    public BatchSorter(RowOrder order) {
        keys = order.keys();
    }

    /** The row numbers in order. The array may be longer than the batch, and is valid until the next call. */
    public int[] sort(Batch unsorted) {
        int size = unsorted.size();
        if (rows.length < size) {
            rows = new int[size + size / 8];
            words = new long[rows.length];
            spare = new long[rows.length];
        }
        for (int row = 0; row < size; row++) {
            rows[row] = row;
        }
        batch = unsorted;
        if (size > 1) {
            refine(0, size, 0, NULL_WORD);
        }
        return rows;
    }

    /** Orders a stretch of rows that are equal in all before that word of that key. */
    private void refine(int from, int to, int firstKey, int firstWord) {
        int word = firstWord;
        for (int key = firstKey; key < keys.size(); key++) {
            Vector vector = batch.column(keys.get(key).position());
            for (; word == NULL_WORD || KeyWords.has(vector, rows[from], word); word++) {
                boolean[] nulls = vector.nulls();
                if (word != NULL_WORD) {
                    word = KeyWords.firstUnlike(vector, word, rows, from, to);
                    if (!KeyWords.has(vector, rows[from], word)) {
                        break;
                    }
                    KeyWords.read(vector, word, rows, from, to, words);
                } else if (nulls != null) {
                    for (int index = from; index < to; index++) {
                        words[index] = nulls[rows[index]] ? 1 : 0;
                    }
                } else {
                    continue;
                }
                if (split(from, to, key, word)) {
                    return;
                }
            }
            word = NULL_WORD;
        }
    }

    /** Orders the stretch by its words and refines the ties. False when all the words are equal. */
    private boolean split(int from, int to, int key, int word) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int index = from; index < to; index++) {
            min = Math.min(min, words[index]);
            max = Math.max(max, words[index]);
        }
        if (min == max) {
            return false;
        }
        int bits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        boolean isLong = batch.column(keys.get(key).position()) instanceof LongVector;
        int used = bits > PACKED_BITS && isLong ? tellingBits(to - from) : Math.min(bits, PACKED_BITS);
        boolean reversed =
                word == NULL_WORD ? keys.get(key).nullsFirst() : keys.get(key).descending();
        if (!pack(from, to, reversed ? ~max : min, reversed ? -1 : 0, bits - used)) {
            sortPacked(from, to, used);
        }
        boolean lastWord = word == 0 && key == keys.size() - 1 && isLong;
        if (used < bits || !lastWord) {
            refineTies(from, to, key, used < bits ? word : word + 1);
        }
        return true;
    }

    /** Wide integers, such as times, mostly spread evenly. Two passes then leave few ties among that many rows. */
    private static int tellingBits(int rows) {
        return rows < MIN_ROWS_FOR_RADIX || rows > MAX_ROWS_FOR_TWO_PASSES
                ? PACKED_BITS
                : 2 * (rows < MIN_ROWS_FOR_DIGIT ? SMALL_DIGIT_BITS : DIGIT_BITS);
    }

    /** Gives whether they are in order already. */
    private boolean pack(int from, int to, long base, long flip, int dropped) {
        long previous = 0;
        long descents = 0;
        for (int index = from; index < to; index++) {
            long packed = (((words[index] ^ flip) - base) >>> dropped << Integer.SIZE) | rows[index];
            words[index] = packed;
            descents |= packed - previous;
            previous = packed;
        }
        return descents >= 0;
    }

    private void sortPacked(int from, int to, int bits) {
        if (to - from < MIN_ROWS_FOR_RADIX) {
            Arrays.sort(words, from, to);
        } else {
            int passes = Math.ceilDiv(bits, to - from < MIN_ROWS_FOR_DIGIT ? SMALL_DIGIT_BITS : DIGIT_BITS);
            int digitBits = Math.ceilDiv(bits, passes);
            for (int pass = 0; pass < passes; pass++) {
                boolean even = pass % 2 == 0;
                scatter(
                        even ? words : spare,
                        even ? spare : words,
                        from,
                        to,
                        Integer.SIZE + pass * digitBits,
                        digitBits);
            }
            if (passes % 2 == 1) {
                System.arraycopy(spare, from, words, from, to - from);
            }
        }
        for (int index = from; index < to; index++) {
            rows[index] = (int) words[index];
        }
    }

    /** One pass of a radix sort. */
    private void scatter(long[] source, long[] target, int from, int to, int shift, int digitBits) {
        int[] next = counts;
        int mask = (1 << digitBits) - 1;
        Arrays.fill(next, 0, mask + 1, 0);
        for (int index = from; index < to; index++) {
            next[(int) (source[index] >>> shift) & mask]++;
        }
        int start = from;
        for (int digit = 0; digit <= mask; digit++) {
            int count = next[digit];
            next[digit] = start;
            start += count;
        }
        for (int index = from; index < to; index++) {
            long packed = source[index];
            target[next[(int) (packed >>> shift) & mask]++] = packed;
        }
    }

    private void refineTies(int from, int to, int key, int word) {
        int start = from;
        while (start < to) {
            long leading = words[start] >>> Integer.SIZE;
            int end = start + 1;
            while (end < to && words[end] >>> Integer.SIZE == leading) {
                end++;
            }
            if (end - start > 1) {
                refine(start, end, key, word);
            }
            start = end;
        }
    }
}
