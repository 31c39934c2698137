package dev.firn.columnar.encoding;

import dev.firn.columnar.value.Bytes;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Finds the rows of a text chunk that may hold some bytes, in one pass over the chunk where it lies. */
public final class TextSearch {
    /** The Vector API is slow until it is compiled, which small tables should not wait for. */
    private static final int MIN_ROWS = 16_384;

    private static final int STRIDE_ROWS = 16;

    /** With {@code anyCase}, the case of the part's ASCII letters does not count. */
    public record Wanted(Bytes part, boolean anyCase) {}

    private TextSearch() {}

    public static boolean suits(Chunk chunk) {
        return chunk.kind == ChunkKind.TEXT && chunk.rows() >= MIN_ROWS;
    }

    /** Removes rows that can hold none of the parts. */
    public static void keep(Chunk chunk, List<Wanted> alternatives, RowBitmap rows) {
        long[] found = new long[rows.wordCount()];
        for (Wanted wanted : alternatives) {
            mark(chunk, wanted.part(), wanted.anyCase(), found);
        }
        for (int word = 0; word < found.length; word++) {
            rows.words()[word] &= found[word];
        }
    }

    private static void mark(Chunk chunk, Bytes part, boolean anyCase, long[] found) {
        Part starts = chunk.textStarts();
        int count = chunk.rows();
        long limit = starts.get(count) - part.length() - Lanes.STEP;
        int row = 0;
        for (long at = Lanes.next(chunk.text(), 0, limit, part, anyCase); row < count; ) {
            while (row + STRIDE_ROWS < count && starts.get(row + STRIDE_ROWS) <= at) {
                row += STRIDE_ROWS;
            }
            while (row < count - 1 && starts.get(row + 1) <= at) {
                row++;
            }
            found[row >>> 6] |= 1L << row;
            at = Lanes.next(chunk.text(), starts.get(++row), limit, part, anyCase);
        }
    }

    /** A class of its own, so that it loads late. */
    private static final class Lanes {
        private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
        static final int STEP = BYTES.length();

        /** The next place that agrees with the part's first, middle and last byte, or else one past the limit. */
        static long next(MemorySegment text, long from, long limit, Bytes part, boolean anyCase) {
            int middle = part.length() / 2;
            int last = part.length() - 1;
            byte firstByte = part.at(0);
            byte middleByte = part.at(middle);
            byte lastByte = part.at(last);
            byte counted = (byte) (anyCase ? ~0x20 : ~0);
            long at = from;
            for (; at <= limit; at += STEP) {
                VectorMask<Byte> agrees = read(text, at)
                        .lanewise(VectorOperators.XOR, firstByte)
                        .or(read(text, at + middle).lanewise(VectorOperators.XOR, middleByte))
                        .or(read(text, at + last).lanewise(VectorOperators.XOR, lastByte))
                        .and(counted)
                        .eq((byte) 0);
                if (agrees.anyTrue()) {
                    return at + agrees.firstTrue();
                }
            }
            return at;
        }

        private static ByteVector read(MemorySegment text, long at) {
            return ByteVector.fromMemorySegment(BYTES, text, at, ByteOrder.LITTLE_ENDIAN);
        }
    }
}
