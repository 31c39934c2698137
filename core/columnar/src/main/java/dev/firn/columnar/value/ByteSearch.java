package dev.firn.columnar.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Searches bytes, eight at a time. */
public final class ByteSearch {
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    /** The Vector API is slow until it is compiled, which small files should not wait for. */
    private static final int MIN_BYTES_FOR_LANES = 1 << 19;

    private ByteSearch() {}

    /** Eight bytes, the first in the lowest bits. */
    public static long word(byte[] array, int at) {
        return (long) WORD.get(array, at);
    }

    /** Fewer than eight bytes, with zeros above them. */
    public static long partOfWord(byte[] array, int at, int length) {
        if (at <= array.length - Long.BYTES) {
            return word(array, at) & ((1L << (Byte.SIZE * length)) - 1);
        }
        long word = 0;
        for (int index = length - 1; index >= 0; index--) {
            word = (word << Byte.SIZE) | (array[at + index] & 0xFF);
        }
        return word;
    }

    public static void putWord(byte[] array, int at, long word) {
        WORD.set(array, at, word);
    }

    /** Copies bytes, and may overwrite the target's next few. That is far quicker for short ones than the copying routine. */
    public static void copyOver(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= 2 * Long.BYTES
                && from <= source.length - 2 * Long.BYTES
                && at <= target.length - 2 * Long.BYTES) {
            long second = word(source, from + Long.BYTES);
            putWord(target, at, word(source, from));
            putWord(target, at + Long.BYTES, second);
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }

    /** A word with that value in every byte. */
    public static long repeated(byte value) {
        return (value & 0xFF) * ONES;
    }

    /** Sets the top bit of each byte in which the two words agree, and no other bit. */
    public static long matches(long word, long other) {
        long difference = word ^ other;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** The first position of the byte in {@code [from, to)}, or -1. */
    public static int indexOf(byte[] array, int from, int to, byte wanted) {
        long pattern = repeated(wanted);
        int at = from;
        for (; at < to - 7; at += 8) {
            long found = matches(word(array, at), pattern);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >> 3);
            }
        }
        int left = Math.max(0, to - at);
        int place = Long.numberOfTrailingZeros(matches(partOfWord(array, at, left), pattern)) >> 3;
        return place < left ? at + place : -1;
    }

    /** A bit for each place of the byte in a stretch of up to 64. */
    public static long positions(byte[] array, int from, int to, byte wanted) {
        long pattern = repeated(wanted);
        long found = 0;
        int at = from;
        for (; at < to - 7; at += Long.BYTES) {
            found |= gatherHighBits(matches(word(array, at), pattern)) << (at - from);
        }
        long last = gatherHighBits(matches(partOfWord(array, at, to - at), pattern)) & ~(-1L << (to - at));
        return found | (last << (at - from));
    }

    private static long gatherHighBits(long word) {
        return (word * 0x0002040810204081L) >>> 56;
    }

    public static int count(byte[] array, int from, int to, byte wanted) {
        int at = to - from < MIN_BYTES_FOR_LANES ? from : to - (to - from) % Lanes.STRETCH;
        int count = at == from ? 0 : Lanes.count(array, from, at, wanted);
        long pattern = repeated(wanted);
        for (; at < to - 7; at += Long.BYTES) {
            count += Long.bitCount(matches(word(array, at), pattern));
        }
        for (; at < to; at++) {
            count += array[at] == wanted ? 1 : 0;
        }
        return count;
    }

    /** A class of its own, so that it loads late. */
    private static final class Lanes {
        private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;

        /** So short that the sum of all lanes cannot overflow a byte. */
        static final int STRETCH = 192;

        static int count(byte[] array, int from, int to, byte wanted) {
            int count = 0;
            for (int start = from; start < to; start += STRETCH) {
                count += countStretch(array, start, wanted);
            }
            return count;
        }

        private static int countStretch(byte[] array, int start, byte wanted) {
            ByteVector found = ByteVector.zero(BYTES);
            for (int at = 0; at < STRETCH; at += BYTES.length()) {
                found = found.sub(ByteVector.fromArray(BYTES, array, start + at)
                        .eq(wanted)
                        .toVector());
            }
            return found.reduceLanes(VectorOperators.ADD) & 0xFF;
        }
    }

    /** The first place at which two stretches differ, or their length. Short ones are far quicker here than in Arrays. */
    public static int mismatch(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
        if (length >= Long.BYTES) {
            int last = length - Long.BYTES;
            for (int at = 0; ; at = Math.min(last, at + Long.BYTES)) {
                long difference = word(left, leftStart + at) ^ word(right, rightStart + at);
                if (difference != 0 || at == last) {
                    return at + (Long.numberOfTrailingZeros(difference) >> 3);
                }
            }
        }
        long difference = partOfWord(left, leftStart, length) ^ partOfWord(right, rightStart, length);
        return Long.numberOfTrailingZeros(difference | (1L << (Byte.SIZE * length))) >> 3;
    }
    /** Whether two stretches hold the same bytes. */
    public static boolean same(byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
        int length = leftEnd - leftStart;
        return length == rightEnd - rightStart && mismatch(left, leftStart, right, rightStart, length) == length;
    }

    /** Whether {@code part} stands in the text at that position, which may lie outside it. */
    public static boolean standsAt(Bytes text, int position, Bytes part) {
        if (position < 0 || position > text.length() - part.length()) {
            return false;
        }
        int start = text.offset() + position;
        return same(text.array(), start, start + part.length(), part.array(), part.offset(), part.end());
    }

    /** The first position of {@code part} in the text, at or after {@code from}, or -1. */
    public static int indexOf(Bytes text, Bytes part, int from) {
        if (part.length() != 1) {
            return indexOfLonger(text, part, from);
        }
        int found = indexOf(text.array(), text.offset() + from, text.end(), part.at(0));
        return found < 0 ? -1 : found - text.offset();
    }

    private static int indexOfLonger(Bytes text, Bytes part, int from) {
        int lastStart = text.length() - part.length();
        if (part.length() == 0) {
            return from <= lastStart ? from : -1;
        }
        // A candidate must agree in its first and its last byte, which leaves few to compare whole.
        byte[] array = text.array();
        int span = part.length() - 1;
        long first = repeated(part.at(0));
        long last = repeated(part.at(span));
        int at = from;
        for (; at <= lastStart && text.offset() + at + span + 8 <= array.length; at += 8) {
            int start = text.offset() + at;
            long found = matches((word(array, start) ^ first) | (word(array, start + span) ^ last), 0);
            for (; found != 0; found &= found - 1) {
                int candidate = at + (Long.numberOfTrailingZeros(found) >> 3);
                if (standsAt(text, candidate, part)) {
                    return candidate;
                }
            }
        }
        for (; at <= lastStart; at++) {
            if (text.at(at) == part.at(0) && standsAt(text, at, part)) {
                return at;
            }
        }
        return -1;
    }
}
