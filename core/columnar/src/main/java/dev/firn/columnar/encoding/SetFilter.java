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

    private SetFilter() {}

    static void keep(Sequence sequence, IntegerSet set, RowBitmap rows) {
        Part values = sequence.values();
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
        } else if (set.rangeCount() > IntegerSet.FEW_RANGES) {
            keepByLookUp(values, set, rows.words(), rows.wordCount());
        } else {
            keepRanges(values, set, rows);
        }
    }

    private static void keepByLookUp(Part values, IntegerSet set, long[] words, int wordCount) {
        for (int word = 0; word < wordCount; word++) {
            long kept = 0;
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                int bit = Long.numberOfTrailingZeros(bits);
                kept |= set.lookUp(values.get((word << 6) + bit)) << bit;
            }
            words[word] = kept;
        }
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
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                int bit = Long.numberOfTrailingZeros(bits);
                long distance = values.offset((word << 6) + bit) - low;
                long beyond = (~span & distance) | (~(span ^ distance) & (span - distance));
                kept |= (~beyond >>> 63) << bit;
            }
            words[word] = kept;
        }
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
