package dev.firn.columnar.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes the compact forms that {@link ByteReader} reads. */
public final class ByteWriter {
    static final int NULL = 0;
    static final int LONG = 1;
    static final int WIDE = 2;
    static final int REAL = 3;
    static final int BYTES = 4;

    private byte[] array = new byte[64];
    private int size;

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public void writeByte(int value) {
        reserve(1);
        array[size++] = (byte) value;
    }

    /** Seven bits a byte, lowest first. */
    public void writeUnsigned(long value) {
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            writeByte((int) rest | 0x80);
        }
        writeByte((int) rest);
    }

    /** Zigzag, so that small negative numbers are short too. */
    public void writeSigned(long value) {
        writeUnsigned((value << 1) ^ (value >> 63));
    }

    public void writeRaw(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, array, size, length);
        size += length;
    }

    public void writeBytes(Bytes value) {
        writeUnsigned(value.length());
        writeRaw(value.array(), value.offset(), value.length());
    }

    public void writeValue(@Nullable Value value) {
        switch (value) {
            case null -> writeByte(NULL);
            case Int128 integer -> {
                writeByte(integer.fitsLong() ? LONG : WIDE);
                writeSigned(integer.low());
                if (!integer.fitsLong()) {
                    writeSigned(integer.high());
                }
            }
            case Real real -> {
                writeByte(REAL);
                writeUnsigned(Long.reverseBytes(Double.doubleToRawLongBits(real.value())));
            }
            case Bytes bytes -> {
                writeByte(BYTES);
                writeBytes(bytes);
            }
        }
    }

    public byte[] toArray() {
        return Arrays.copyOf(array, size);
    }

    private void reserve(int bytes) {
        if (size + bytes > array.length) {
            array = Arrays.copyOf(array, Math.max(size + bytes, 2 * array.length));
        }
    }
}
