package dev.firn.columnar.encoding;

import dev.firn.columnar.value.Bytes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A reusable buffer in which one chunk's light form is laid out, as little-endian 64-bit words:
 *
 * <pre>
 * chunk:  kind | rows | decimals | part ...
 * part:   width | count | base | step | max | count offsets of width bytes each | padding
 * </pre>
 *
 * A part's value is {@code base + step * offset}; the width is 0 (a constant), 1, 2, 4 or 8. The padding lets readers
 * take 64 offsets at a time, and read any offset as a whole word.
 */
public final class LightForm {
    static final int KIND = 0;
    static final int ROWS = 8;
    static final int DECIMALS = 16;
    static final int FIRST_PART = 24;

    static final int WIDTH = 0;
    static final int COUNT = 8;
    static final int BASE = 16;
    static final int STEP = 24;
    static final int MAX = 32;
    static final int OFFSETS = 40;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] array = new byte[512];
    private int size;

    /** The chunk, valid until the next one is begun. */
    public Bytes bytes() {
        return new Bytes(array, 0, size);
    }

    /** A copy of the chunk, which the collector frees. */
    public MemorySegment copyOutsideHeap() {
        return Arena.ofAuto()
                .allocateFrom(ValueLayout.JAVA_BYTE, MemorySegment.ofArray(array), ValueLayout.JAVA_BYTE, 0, size);
    }

    void begin(ChunkKind kind, int rows, int decimals) {
        putWord(array, KIND, kind.code());
        putWord(array, ROWS, rows);
        putWord(array, DECIMALS, decimals);
        size = FIRST_PART;
    }

    /** Adds a part, and gives the place in {@link #array} where its offsets belong. */
    int addPart(int width, int count, long base, long step, long max) {
        int start = size;
        size = Math.toIntExact(start + partBytes(width, count));
        if (size > array.length) {
            array = Arrays.copyOf(array, Math.max(size, size + size / 4));
        }
        putWord(array, start + WIDTH, width);
        putWord(array, start + COUNT, count);
        putWord(array, start + BASE, base);
        putWord(array, start + STEP, step);
        putWord(array, start + MAX, max);
        return start + OFFSETS;
    }

    int addBytes(int count) {
        return addPart(1, count, 0, 1, 0);
    }

    void addEmptyPart() {
        addPart(0, 0, 0, 1, 0);
    }

    byte[] array() {
        return array;
    }

    static long partBytes(int width, int count) {
        return OFFSETS + ((count + 63L) & -64L) * width + Long.BYTES;
    }

    /** The bits of a word that belong to the offset at its start. */
    static long mask(int width) {
        return width == Long.BYTES ? -1L : (1L << (8 * width)) - 1;
    }

    static long word(byte[] array, int index) {
        return (long) WORDS.get(array, index);
    }

    static void putWord(byte[] array, int index, long word) {
        WORDS.set(array, index, word);
    }
}
