package dev.firn.columnar.value;

import dev.firn.columnar.error.ErrorCode;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Builds one text, binary or variant value, and can be reused for the next. */
public class BytesBuilder {
    /** The size of the largest value. */
    public static final int MAX_VALUE_BYTES = 128 << 20;

    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** The array always has this many bytes after the value, so that whole words, or a number, can be written at its end. */
    public static final int SPARE_BYTES = Digits.ROOM;

    private byte[] array = new byte[64 + SPARE_BYTES];
    private int size;

    public final int size() {
        return size;
    }

    /** Drops everything from that position on. */
    public final void truncate(int newSize) {
        size = newSize;
    }

    public final BytesBuilder clear() {
        size = 0;
        return this;
    }

    /** Makes room for that many more bytes, or fails at once if the value would be too large. */
    public final void reserve(long bytes) {
        if (bytes > array.length - SPARE_BYTES - size) {
            checkSize(Math.min(bytes, Integer.MAX_VALUE) + size);
            array = Arrays.copyOf(
                    array, Math.clamp(2L * array.length, size + (int) bytes, MAX_VALUE_BYTES) + SPARE_BYTES);
        }
    }

    public static void checkSize(long bytes) {
        if (bytes > MAX_VALUE_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("A value exceeds the limit of 128 MB.");
        }
    }

    public final BytesBuilder put(int oneByte) {
        reserve(1);
        array[size++] = (byte) oneByte;
        return this;
    }

    public final BytesBuilder put(byte[] source, int from, int to) {
        reserve(to - from);
        ByteSearch.copyOver(source, from, array, size, to - from);
        size += to - from;
        return this;
    }

    public final BytesBuilder put(Bytes bytes) {
        return put(bytes.array(), bytes.offset(), bytes.end());
    }

    /** Appends that many bytes, which the caller then writes through the view of them. */
    public final Bytes extend(long bytes) {
        reserve(bytes);
        size += (int) bytes;
        return new Bytes(array, size - (int) bytes, (int) bytes);
    }

    public final BytesBuilder put(String text) {
        return put(Bytes.of(text));
    }

    /** Appends the low {@code width} bytes of the value, the most significant first. */
    public final BytesBuilder putBigEndian(long value, int width) {
        reserve(width);
        BIG_ENDIAN.set(array, size, value << (Long.SIZE - Byte.SIZE * width));
        size += width;
        return this;
    }

    /** Appends a character in UTF-8. */
    public final BytesBuilder putCodePoint(int codePoint) {
        if (codePoint < 0x80) {
            return put(codePoint);
        }
        int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        put((0xFF80 >> following) | (codePoint >> (6 * following)));
        for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
            put(0x80 | ((codePoint >> shift) & 0x3F));
        }
        return this;
    }

    /** The bytes so far, without copying: valid until they are overwritten. */
    public final Bytes view() {
        return new Bytes(array, 0, size);
    }
}
