package dev.firn.columnar.encoding;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Removes from a bitmap the rows whose value is not in a set, by comparing their narrow offsets. */
final class SetFilter {
    /** The Vector API is slow until it is compiled, which small tables should not wait for. */
    private static final int MIN_ROWS_FOR_VECTORS = 16_384;

    private static final int STRETCH_WORDS = 32;

    /** With that many rows left in a word, on average, testing all 64 is quicker than picking them out. */
    private static final int MIN_ROWS_FOR_WHOLE_WORDS = 20;

    private SetFilter() {}

    static void keep(Sequence sequence, IntegerSet members, RowBitmap rows) {
        Part values = sequence.values();
        IntegerSet set = members.simplestWithin(values.base(), values.max());
        if (sequence.hasRuns()) {
            for (int run = 0, start = 0; run < values.count(); run++) {
                int end = (int) sequence.runEnds().get(run);
                if (!set.contains(values.get(run))) {
                    rows.removeRange(start, end);
                }
                start = end;
            }
        } else if (values.width() == 0) {
            if (!set.contains(values.base())) {
                rows.removeRange(0, values.count());
            }
        } else if (set.bitmap().length == 0) {
            keepRanges(values, set, rows);
        } else {
            keepByLookUp(values, set, rows.words(), rows.wordCount());
            if (values.base() < set.min(0) || values.max() > set.max(0)) {
                keepRanges(values, set, rows);
            }
        }
    }

    /** A row outside the bitmap's range may be kept. */
    private static void keepByLookUp(Part values, IntegerSet set, long[] words, int wordCount) {
        long[] bitmap = set.bitmap();
        long base = values.base() - set.min(0);
        byte[] flags = new byte[Long.SIZE * Math.min(STRETCH_WORDS, wordCount)];
        for (int from = 0; from < wordCount; from += STRETCH_WORDS) {
            int to = Math.min(wordCount, from + STRETCH_WORDS);
            int left = 0;
            for (int word = from; word < to; word++) {
                left += Long.bitCount(words[word]);
            }
            if (values.step() != 1 || values.width() == Long.BYTES || left < MIN_ROWS_FOR_WHOLE_WORDS * (to - from)) {
                lookUpEach(values, base, bitmap, words, from, to);
                continue;
            }
            long start = (long) Long.SIZE * from * values.width();
            int rows = Long.SIZE * (to - from);
            switch (values.width()) {
                case 1 -> lookUpBytes(values.offsets(), start, rows, base, bitmap, flags);
                case 2 -> lookUpShorts(values.offsets(), start, rows, base, bitmap, flags);
                default -> lookUpInts(values.offsets(), start, rows, base, bitmap, flags);
            }
            keepFlagged(flags, words, from, to);
        }
    }

    private static void lookUpEach(Part values, long base, long[] bitmap, long[] words, int from, int to) {
        for (int word = from; word < to; word++) {
            long kept = 0;
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                int bit = Long.numberOfTrailingZeros(bits);
                kept |= (lookUp(bitmap, base + values.step() * values.offset((word << 6) + bit)) & 1) << bit;
            }
            words[word] = kept;
        }
    }

    // Each of the next three leaves a row's answer in the lowest bit of its flag.

    private static void lookUpBytes(
            MemorySegment offsets, long start, int rows, long base, long[] bitmap, byte[] flags) {
        for (int row = 0; row < rows; row++) {
            flags[row] = (byte) lookUp(bitmap, base + Byte.toUnsignedLong(offsets.get(Widener.BYTE, start + row)));
        }
    }

    private static void lookUpShorts(
            MemorySegment offsets, long start, int rows, long base, long[] bitmap, byte[] flags) {
        for (int row = 0; row < rows; row++) {
            flags[row] =
                    (byte) lookUp(bitmap, base + Short.toUnsignedLong(offsets.get(Widener.SHORT, start + 2L * row)));
        }
    }

    private static void lookUpInts(
            MemorySegment offsets, long start, int rows, long base, long[] bitmap, byte[] flags) {
        for (int row = 0; row < rows; row++) {
            flags[row] =
                    (byte) lookUp(bitmap, base + Integer.toUnsignedLong(offsets.get(Widener.INT, start + 4L * row)));
        }
    }

    private static void keepFlagged(byte[] flags, long[] words, int from, int to) {
        for (int word = from; word < to; word++) {
            long kept = 0;
            for (int bit = 0; bit < Long.SIZE; bit += Byte.SIZE) {
                // The product gathers the lowest bit of each of eight bytes in its top byte.
                long eight = LightForm.word(flags, Long.SIZE * (word - from) + bit) & 0x0101010101010101L;
                kept |= (eight * 0x0102040810204080L) >>> 56 << bit;
            }
            words[word] &= kept;
        }
    }
    /** The bitmap's length is a power of two, so an index outside it reads some bit and needs no check. */
    private static long lookUp(long[] bitmap, long index) {
        return bitmap[(int) (index >>> 6) & (bitmap.length - 1)] >>> index;
    }

    private static void keepRanges(Part values, IntegerSet set, RowBitmap rows) {
        long[] words = rows.words();
        int wordCount = rows.wordCount();
        if (set.rangeCount() == 1) {
            keepRange(values, set.min(0), set.max(0), words, wordCount);
            return;
        }
        long[] candidates = Arrays.copyOf(words, wordCount);
        long[] inRange = new long[wordCount];
        Arrays.fill(words, 0, wordCount, 0);
        for (int range = 0; range < set.rangeCount(); range++) {
            System.arraycopy(candidates, 0, inRange, 0, wordCount);
            keepRange(values, set.min(range), set.max(range), inRange, wordCount);
            for (int word = 0; word < wordCount; word++) {
                words[word] |= inRange[word];
            }
        }
    }

    private static void keepRange(Part values, long min, long max, long[] words, int wordCount) {
        long base = values.base();
        long low = min <= base ? 0 : Long.divideUnsigned(min - base - 1, values.step()) + 1;
        long high = Long.divideUnsigned(Math.min(max, values.max()) - base, values.step());
        if (max < base || Long.compareUnsigned(low, high) > 0) {
            Arrays.fill(words, 0, wordCount, 0);
            return;
        }
        if (min <= base && max >= values.max()) {
            return;
        }
        long span = high - low;
        switch (values.count() < MIN_ROWS_FOR_VECTORS ? 0 : values.width()) {
            case 1 -> Lanes.keepBytes(values.offsets(), (byte) low, (byte) span, words, wordCount);
            case 2 -> Lanes.keepShorts(values.offsets(), (short) low, (short) span, words, wordCount);
            case 4 -> Lanes.keepInts(values.offsets(), (int) low, (int) span, words, wordCount);
            default -> keepOneByOne(values, low, span, words, wordCount);
        }
    }

    private static void keepOneByOne(Part values, long low, long span, long[] words, int wordCount) {
        for (int word = 0; word < wordCount; word++) {
            long kept = 0;
            if (Long.bitCount(words[word]) >= MIN_ROWS_FOR_WHOLE_WORDS) {
                for (int bit = 0; bit < Long.SIZE; bit++) {
                    kept |= isWithin(values.offset((word << 6) + bit) - low, span) << bit;
                }
            } else {
                for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                    int bit = Long.numberOfTrailingZeros(bits);
                    kept |= isWithin(values.offset((word << 6) + bit) - low, span) << bit;
                }
            }
            words[word] &= kept;
        }
    }

    /** 1 if the distance is at most the span, both unsigned. */
    private static long isWithin(long distance, long span) {
        return ~((~span & distance) | (~(span ^ distance) & (span - distance))) >>> 63;
    }

    /** Each keeps the rows where {@code offset - low <= span}, unsigned. A class of its own, so that it loads late. */
    private static final class Lanes {
        private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
        private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
        private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

        static void keepBytes(MemorySegment offsets, byte low, byte span, long[] words, int wordCount) {
            for (int word = 0; word < wordCount; word++) {
                if (words[word] != 0) {
                    long kept = 0;
                    for (int bit = 0; bit < Long.SIZE; bit += BYTES.length()) {
                        kept |= ByteVector.fromMemorySegment(BYTES, offsets, 64L * word + bit, ByteOrder.LITTLE_ENDIAN)
                                        .sub(low)
                                        .compare(VectorOperators.ULE, span)
                                        .toLong()
                                << bit;
                    }
                    words[word] &= kept;
                }
            }
        }

        static void keepShorts(MemorySegment offsets, short low, short span, long[] words, int wordCount) {
            for (int word = 0; word < wordCount; word++) {
                if (words[word] != 0) {
                    long kept = 0;
                    for (int bit = 0; bit < Long.SIZE; bit += SHORTS.length()) {
                        kept |= ShortVector.fromMemorySegment(
                                                SHORTS, offsets, 2 * (64L * word + bit), ByteOrder.LITTLE_ENDIAN)
                                        .sub(low)
                                        .compare(VectorOperators.ULE, span)
                                        .toLong()
                                << bit;
                    }
                    words[word] &= kept;
                }
            }
        }

        static void keepInts(MemorySegment offsets, int low, int span, long[] words, int wordCount) {
            for (int word = 0; word < wordCount; word++) {
                if (words[word] != 0) {
                    long kept = 0;
                    for (int bit = 0; bit < Long.SIZE; bit += INTS.length()) {
                        kept |= IntVector.fromMemorySegment(
                                                INTS, offsets, 4 * (64L * word + bit), ByteOrder.LITTLE_ENDIAN)
                                        .sub(low)
                                        .compare(VectorOperators.ULE, span)
                                        .toLong()
                                << bit;
                    }
                    words[word] &= kept;
                }
            }
        }
    }
}
