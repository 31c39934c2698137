package dev.firn.columnar.encoding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** One part of a {@link LightForm}. */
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
}
