package dev.firn.columnar.encoding;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.NarrowValues;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Turns a part's narrow offsets into values. These are the hottest loops of a scan, so each width has its own: one loop
 * for all widths is half as fast. Spans are first copied to an array, whose loops need no bounds checks.
 */
final class Widener {
    static final ValueLayout.OfByte BYTE = ValueLayout.JAVA_BYTE;
    static final ValueLayout.OfShort SHORT = ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private int[] byteTable = {};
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
        } else if (rows.spanCount() > 0 && part.width() < Long.BYTES) {
            readNarrow(part, rows).widen(count, out);
        } else if (rows.spanCount() > 0) {
            widen((long[]) copy(offsets, Part.WORD, rows, out, count), count, base, step);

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

    /** Gives each value's entry in a table, for rows in spans of a part that is one byte wide. */
    void readThrough(int[] table, Part part, Rows rows, int[] out) {
        byte[] offsets = copyBytes(part.offsets(), rows);
        byteTable = byteTable.length == 0 ? new int[1 << Byte.SIZE] : byteTable;
        int[] byOffset = byteTable;
        for (int offset = 0, value = (int) part.base(); value <= part.max(); value += (int) part.step()) {
            byOffset[offset++] = table[value];
        }
        for (int index = 0, count = rows.count(); index < count; index++) {
            out[index] = byOffset[offsets[index] & 0xFF];
        }
    }

    /** For rows in spans, of a part that is one to four bytes wide. */
    NarrowValues readNarrow(Part part, Rows rows) {
        Object offsets = switch (part.width()) {
            case 1 -> copyBytes(part.offsets(), rows);
            case 2 -> copyShorts(part.offsets(), rows);
            default -> copyInts(part.offsets(), rows);
        };
        return new NarrowValues(offsets, part.base(), part.step());
    }

    private byte[] copyBytes(MemorySegment offsets, Rows rows) {
        bytes = bytes.length < room(rows) ? new byte[spare(rows)] : bytes;
        return (byte[]) copy(offsets, BYTE, rows, bytes, bytes.length);
    }

    private short[] copyShorts(MemorySegment offsets, Rows rows) {
        shorts = shorts.length < room(rows) ? new short[spare(rows)] : shorts;
        return (short[]) copy(offsets, SHORT, rows, shorts, shorts.length);
    }

    private int[] copyInts(MemorySegment offsets, Rows rows) {
        ints = ints.length < room(rows) ? new int[spare(rows)] : ints;
        return (int[]) copy(offsets, INT, rows, ints, ints.length);
    }

    /** Enough for the rows and, as a rule, the gaps between their spans. */
    private static int room(Rows rows) {
        return rows.count() + rows.count() / 8;
    }

    private static int spare(Rows rows) {
        return room(rows) + Math.min(room(rows), Batch.MAX_ROWS);
    }

    /** Where the gaps fit too, it copies all at once and then closes them, as a copy within an array starts sooner. */
    private static Object copy(MemorySegment offsets, ValueLayout layout, Rows rows, Object array, int capacity) {
        int first = rows.spanStart(0);
        int last = rows.spanCount() - 1;
        int extent = rows.spanStart(last) + rows.spanLength(last) - first;
        boolean whole = extent <= capacity;
        MemorySegment.copy(offsets, layout, layout.byteSize() * first, array, 0, whole ? extent : rows.spanLength(0));
        for (int span = 1, at = rows.spanLength(0); span <= last; at += rows.spanLength(span++)) {
            if (whole) {
                System.arraycopy(array, rows.spanStart(span) - first, array, at, rows.spanLength(span));
            } else {
                MemorySegment.copy(
                        offsets, layout, layout.byteSize() * rows.spanStart(span), array, at, rows.spanLength(span));
            }
        }
        return array;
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
