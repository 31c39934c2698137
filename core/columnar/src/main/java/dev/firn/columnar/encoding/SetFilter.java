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

    private static final int MIN_ROWS_FOR_WHOLE_WORD = 28;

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
        } else if (set.bitmap().length == 0) {
            keepRanges(values, set, rows);
        } else {
            if (values.base() < set.min(0) || values.max() > set.max(0)) {
                keepRanges(values, set, rows);
            }
            keepByLookUp(values, set, rows.words(), rows.wordCount());
        }
    }

    /** The rows that are left lie within the bitmap's range. */
    private static void keepByLookUp(Part values, IntegerSet set, long[] words, int wordCount) {
        long[] bitmap = set.bitmap();
        long base = values.base() - set.min(0);
        long step = values.step();
        MemorySegment offsets = values.offsets();
        for (int word = 0; word < wordCount; word++) {
            long bits = words[word];
            if (step == 1 && values.width() < Long.BYTES && Long.bitCount(bits) >= MIN_ROWS_FOR_WHOLE_WORD) {
                words[word] &= switch (values.width()) {
                    case 1 -> lookUpBytes(offsets, 64L * word, base, bitmap);
                    case 2 -> lookUpShorts(offsets, 128L * word, base, bitmap);
                    default -> lookUpInts(offsets, 256L * word, base, bitmap);
                };
            } else {
                long kept = 0;
                for (; bits != 0; bits &= bits - 1) {
                    int bit = Long.numberOfTrailingZeros(bits);
                    kept |= lookUp(bitmap, base + step * values.offset((word << 6) + bit)) << bit;
                }
                words[word] = kept;
            }
        }
    }

    // Each of the next three tests 64 rows, whether or not they are left.

    private static long lookUpBytes(MemorySegment offsets, long start, long base, long[] bitmap) {
        long kept = 0;
        for (int bit = 0; bit < Long.SIZE; bit += 4) {
            int four = offsets.get(Widener.INT, start + bit);
            kept |= lookUpFour(bitmap, base, four & 0xFF, (four >>> 8) & 0xFF, (four >>> 16) & 0xFF, four >>> 24)
                    << bit;
        }
        return kept;
    }

    private static long lookUpShorts(MemorySegment offsets, long start, long base, long[] bitmap) {
        long kept = 0;
        for (int bit = 0; bit < Long.SIZE; bit += 4) {
            long four = offsets.get(Part.WORD, start + 2L * bit);
            kept |= lookUpFour(bitmap, base, four & 0xFFFF, (four >>> 16) & 0xFFFF, (four >>> 32) & 0xFFFF, four >>> 48)
                    << bit;
        }
        return kept;
    }

    private static long lookUpInts(MemorySegment offsets, long start, long base, long[] bitmap) {
        long kept = 0;
        for (int bit = 0; bit < Long.SIZE; bit += 4) {
            long two = offsets.get(Part.WORD, start + 4L * bit);
            long more = offsets.get(Part.WORD, start + 4L * bit + 8);
            kept |= lookUpFour(bitmap, base, two & 0xFFFFFFFFL, two >>> 32, more & 0xFFFFFFFFL, more >>> 32) << bit;
        }
        return kept;
    }

    private static long lookUpFour(long[] bitmap, long base, long first, long second, long third, long fourth) {
        return lookUp(bitmap, base + first)
                | (lookUp(bitmap, base + second) << 1)
                | (lookUp(bitmap, base + third) << 2)
                | (lookUp(bitmap, base + fourth) << 3);
    }

    /** The bitmap's length is a power of two, so an index outside it reads some bit and needs no check. */
    private static long lookUp(long[] bitmap, long index) {
        return (bitmap[(int) (index >>> 6) & (bitmap.length - 1)] >>> index) & 1;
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
