package dev.firn.columnar.encoding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** One part of a {@link LightForm}. Each loop reads a whole word and masks it, and so serves every width. */
record Part(int width, int count, long base, long step, long max, MemorySegment offsets) {
    static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    static Part at(MemorySegment chunk, long start) {
        int width = (int) chunk.get(WORD, start + LightForm.WIDTH);
        int count = (int) chunk.get(WORD, start + LightForm.COUNT);
        return new Part(
                width,
                count,
                chunk.get(WORD, start + LightForm.BASE),
                chunk.get(WORD, start + LightForm.STEP),
                chunk.get(WORD, start + LightForm.MAX),
                chunk.asSlice(start + LightForm.OFFSETS, LightForm.partBytes(width, count) - LightForm.OFFSETS));
    }

    long offset(int index) {
        return offsets.get(WORD, (long) index * width) & LightForm.mask(width);
    }

    long get(int index) {
        return base + step * offset(index);
    }

    void read(int from, int length, long[] out) {
        long mask = LightForm.mask(width);
        long at = (long) from * width;
        for (int index = 0; index < length; index++, at += width) {
            out[index] = base + step * (offsets.get(WORD, at) & mask);
        }
    }

    void read(int from, int length, int[] out) {
        long mask = LightForm.mask(width);
        long at = (long) from * width;
        for (int index = 0; index < length; index++, at += width) {
            out[index] = (int) (base + step * (offsets.get(WORD, at) & mask));
        }
    }

    void gather(int[] rows, int length, long[] out) {
        long mask = LightForm.mask(width);
        for (int index = 0; index < length; index++) {
            out[index] = base + step * (offsets.get(WORD, (long) rows[index] * width) & mask);
        }
    }

    void gather(int[] rows, int length, int[] out) {
        long mask = LightForm.mask(width);
        for (int index = 0; index < length; index++) {
            out[index] = (int) (base + step * (offsets.get(WORD, (long) rows[index] * width) & mask));
        }
    }
}
