package dev.firn.columnar.encoding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Turns a part's narrow offsets into values. These are the hottest loops of a scan, so each width has its own: one loop
 * for all widths is half as fast. Spans are first copied to an array, whose loops need no bounds checks.
 */
final class Widener {
    private static final ValueLayout.OfByte BYTE = ValueLayout.JAVA_BYTE;
    private static final ValueLayout.OfShort SHORT =
            ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = {};
    private short[] shorts = {};
    private int[] ints = {};

    void read(Part part, Rows rows, long[] out) {
        int count = rows.count();
        long base = part.base();
        long step = part.step();
        MemorySegment offsets = part.offsets();
        if (part.width() == 0) {
            Arrays.fill(out, 0, count, base);
        } else if (rows.spanCount() > 0) {
            switch (part.width()) {
                case 1 -> widen(copyBytes(offsets, rows), count, base, step, out);
                case 2 -> widen(copyShorts(offsets, rows), count, base, step, out);
                case 4 -> widen(copyInts(offsets, rows), count, base, step, out);
                default -> widen(copyLongs(offsets, rows, out), count, base, step);
            }
        } else {
            switch (part.width()) {
                case 1 -> gatherBytes(offsets, rows.list(), count, base, step, out);
                case 2 -> gatherShorts(offsets, rows.list(), count, base, step, out);
                case 4 -> gatherInts(offsets, rows.list(), count, base, step, out);
                default -> gatherLongs(offsets, rows.list(), count, base, step, out);
            }
        }
    }

    /** For codes, and for places in text. */
    void read(Part part, Rows rows, int[] out) {
        int count = rows.count();
        int base = (int) part.base();
        int step = (int) part.step();
        if (part.width() == 0) {
            Arrays.fill(out, 0, count, base);
        } else if (rows.spanCount() > 0) {
            switch (part.width()) {
                case 1 -> widen(copyBytes(part.offsets(), rows), count, base, step, out);
                case 2 -> widen(copyShorts(part.offsets(), rows), count, base, step, out);
                default -> widen(copyInts(part.offsets(), rows), count, base, step, out);
            }
        } else if (part.width() == 1) {
            gatherBytes(part.offsets(), rows.list(), count, base, step, out);
        } else {
            gather(part, rows.list(), count, out);
        }
    }

    private byte[] copyBytes(MemorySegment offsets, Rows rows) {
        bytes = bytes.length < rows.count() ? new byte[ChunkReader.room(rows.count())] : bytes;
        for (int span = 0, at = 0; span < rows.spanCount(); at += rows.spanLength(span++)) {
            MemorySegment.copy(offsets, BYTE, rows.spanStart(span), bytes, at, rows.spanLength(span));
        }
        return bytes;
    }

    private short[] copyShorts(MemorySegment offsets, Rows rows) {
        shorts = shorts.length < rows.count() ? new short[ChunkReader.room(rows.count())] : shorts;
        for (int span = 0, at = 0; span < rows.spanCount(); at += rows.spanLength(span++)) {
            MemorySegment.copy(offsets, SHORT, 2L * rows.spanStart(span), shorts, at, rows.spanLength(span));
        }
        return shorts;
    }

    private int[] copyInts(MemorySegment offsets, Rows rows) {
        ints = ints.length < rows.count() ? new int[ChunkReader.room(rows.count())] : ints;
        for (int span = 0, at = 0; span < rows.spanCount(); at += rows.spanLength(span++)) {
            MemorySegment.copy(offsets, INT, 4L * rows.spanStart(span), ints, at, rows.spanLength(span));
        }
        return ints;
    }

    private static long[] copyLongs(MemorySegment offsets, Rows rows, long[] out) {
        for (int span = 0, at = 0; span < rows.spanCount(); at += rows.spanLength(span++)) {
            MemorySegment.copy(offsets, Part.WORD, 8L * rows.spanStart(span), out, at, rows.spanLength(span));
        }
        return out;
    }

    // The JIT makes two loops of each of the next three, and the one without a product is much the quicker.

    private static void widen(byte[] offsets, int count, long base, long step, long[] out) {
        for (int index = 0; index < count; index++) {
            if (step == 1) {
                out[index] = base + Byte.toUnsignedInt(offsets[index]);
            } else {
                out[index] = base + step * Byte.toUnsignedInt(offsets[index]);
            }
        }
    }

    private static void widen(short[] offsets, int count, long base, long step, long[] out) {
        for (int index = 0; index < count; index++) {
            if (step == 1) {
                out[index] = base + Short.toUnsignedInt(offsets[index]);
            } else {
                out[index] = base + step * Short.toUnsignedInt(offsets[index]);
            }
        }
    }

    private static void widen(int[] offsets, int count, long base, long step, long[] out) {
        for (int index = 0; index < count; index++) {
            if (step == 1) {
                out[index] = base + Integer.toUnsignedLong(offsets[index]);
            } else {
                out[index] = base + step * Integer.toUnsignedLong(offsets[index]);
            }
        }
    }

    private static void widen(long[] offsets, int count, long base, long step) {
        for (int index = 0; index < count; index++) {
            offsets[index] = base + step * offsets[index];
        }
    }

    private static void widen(byte[] offsets, int count, int base, int step, int[] out) {
        for (int index = 0; index < count; index++) {
            if (base == 0 && step == 1) {
                out[index] = Byte.toUnsignedInt(offsets[index]);
            } else {
                out[index] = base + step * Byte.toUnsignedInt(offsets[index]);
            }
        }
    }

    private static void widen(short[] offsets, int count, int base, int step, int[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = base + step * Short.toUnsignedInt(offsets[index]);
        }
    }

    private static void widen(int[] offsets, int count, int base, int step, int[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = base + step * offsets[index];
        }
    }

    private static void gatherBytes(MemorySegment offsets, int[] rows, int count, long base, long step, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = base + step * Byte.toUnsignedInt(offsets.get(BYTE, rows[index]));
        }
    }

    private static void gatherShorts(MemorySegment offsets, int[] rows, int count, long base, long step, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = base + step * Short.toUnsignedInt(offsets.get(SHORT, 2L * rows[index]));
        }
    }

    private static void gatherInts(MemorySegment offsets, int[] rows, int count, long base, long step, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = base + step * Integer.toUnsignedLong(offsets.get(INT, 4L * rows[index]));
        }
    }

    private static void gatherLongs(MemorySegment offsets, int[] rows, int count, long base, long step, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = base + step * offsets.get(Part.WORD, 8L * rows[index]);
        }
    }

    private static void gatherBytes(MemorySegment offsets, int[] rows, int count, int base, int step, int[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = base + step * Byte.toUnsignedInt(offsets.get(BYTE, rows[index]));
        }
    }

    private static void gather(Part part, int[] rows, int count, int[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = (int) part.get(rows[index]);
        }
    }
}
