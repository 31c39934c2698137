package dev.firn.columnar.vector;

/**
 * Integers as a scan finds them: {@code base + step * offsets[row]}, the offsets unsigned.
 *
 * @param offsets an array of byte, short or int
 */
public record NarrowValues(Object offsets, long base, long step) {
    public void widen(int count, long[] out) {
        switch (offsets) {
            case byte[] bytes -> widen(bytes, count, base, step, out);
            case short[] shorts -> widen(shorts, count, base, step, out);
            default -> widen((int[]) offsets, count, base, step, out);
        }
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
}
