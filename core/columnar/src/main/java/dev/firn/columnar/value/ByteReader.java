package dev.firn.columnar.value;

import org.jspecify.annotations.Nullable;

/** Reads what a {@link ByteWriter} wrote, in the same order. */
public final class ByteReader {
    private final byte[] array;
    private int position;

    public ByteReader(byte[] array) {
        this.array = array;
    }

    public boolean hasMore() {
        return position < array.length;
    }

    public int readByte() {
        return array[position++] & 0xFF;
    }

    public long readUnsigned() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = array[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public int readCount() {
        return Math.toIntExact(readUnsigned());
    }

    public long readSigned() {
        long zigzag = readUnsigned();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** A view of the array. */
    public Bytes readBytes() {
        int length = readCount();
        position += length;
        return new Bytes(array, position - length, length);
    }

    public @Nullable Value readValue() {
        int tag = readByte();
        return switch (tag) {
            case ByteWriter.NULL -> null;
            case ByteWriter.LONG -> Int128.of(readSigned());
            case ByteWriter.WIDE -> {
                long low = readSigned();
                yield new Int128(readSigned(), low);
            }
            case ByteWriter.REAL -> new Real(Double.longBitsToDouble(Long.reverseBytes(readUnsigned())));
            case ByteWriter.BYTES -> readBytes().copy();
            default -> throw new IllegalStateException("Unknown value tag " + tag);
        };
    }
}
