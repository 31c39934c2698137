package dev.firn.columnar.encoding;

import dev.firn.columnar.value.ByteReader;
import dev.firn.columnar.value.ByteWriter;
import java.util.Arrays;

/**
 * Turns a chunk's light form into its stored form and back. A part's offsets become differences where those are
 * smaller, and are split into planes, one for each byte of the width. A plane of small values is packed two, four or
 * eight to a byte, and then compressed by itself, which lets zstd fit its entropy coding to that plane.
 */
public final class ChunkPacker {
    private static final int SAMPLES = 256;

    private final ByteWriter out = new ByteWriter();
    private final Compressor compressor = new Compressor();
    private byte[] differences = {};
    private byte[] plane = {};

    public byte[] pack(LightForm light) {
        byte[] array = light.array();
        ChunkKind kind = ChunkKind.of((int) LightForm.word(array, LightForm.KIND));
        out.clear();
        out.writeByte(kind.code());
        out.writeUnsigned(LightForm.word(array, LightForm.ROWS));
        out.writeUnsigned(LightForm.word(array, LightForm.DECIMALS));
        for (int part = 0, start = LightForm.FIRST_PART; part < kind.parts(); part++) {
            int width = (int) LightForm.word(array, start + LightForm.WIDTH);
            int count = (int) LightForm.word(array, start + LightForm.COUNT);
            out.writeUnsigned(count);
            if (count > 0) {
                long base = LightForm.word(array, start + LightForm.BASE);
                out.writeByte(width);
                out.writeSigned(base);
                out.writeUnsigned(LightForm.word(array, start + LightForm.STEP));
                out.writeUnsigned(LightForm.word(array, start + LightForm.MAX) - base);
                if (holdsBytes(kind, part)) {
                    compressor.write(array, start + LightForm.OFFSETS, count, out);
                } else if (width > 0) {
                    packOffsets(array, start + LightForm.OFFSETS, width, count);
                }
            }
            start += (int) LightForm.partBytes(width, count);
        }
        return out.toArray();
    }

    public void unpack(byte[] packed, LightForm light) {
        ByteReader in = new ByteReader(packed);
        ChunkKind kind = ChunkKind.of(in.readByte());
        light.begin(kind, in.readCount(), in.readCount());
        for (int part = 0; part < kind.parts(); part++) {
            int count = in.readCount();
            if (count == 0) {
                light.addEmptyPart();
                continue;
            }
            int width = in.readByte();
            long base = in.readSigned();
            int start = light.addPart(width, count, base, in.readUnsigned(), base + in.readUnsigned());
            if (holdsBytes(kind, part)) {
                Compressor.read(in, light.array(), start, count);
            } else if (width > 0) {
                unpackOffsets(in, light.array(), start, width, count);
            }
        }
    }

    private static boolean holdsBytes(ChunkKind kind, int part) {
        return part == 0 || (kind == ChunkKind.TEXT && part == 2);
    }

    private void reserve(int width, int count) {
        if (plane.length < count + 8) {
            plane = new byte[count + 8];
        }
        if (differences.length < width * count + 8) {
            differences = new byte[width * count + 8];
        }
    }

    private void packOffsets(byte[] array, int start, int width, int count) {
        reserve(width, count);
        boolean differenced = differencesAreSmaller(array, start, width, count);
        out.writeByte(differenced ? 1 : 0);
        if (differenced) {
            long first = LightForm.word(array, start) & LightForm.mask(width);
            out.writeUnsigned(first);
            toDifferences(array, start, width, count, first);
        }
        for (int significance = 0; significance < width; significance++) {
            int bits = extractPlane(
                    differenced ? differences : array, (differenced ? 0 : start) + significance, width, count);
            out.writeByte(bits);
            if (bits > 0) {
                compressor.write(plane, 0, squeezePlane(count, bits), out);
            }
        }
    }

    private void unpackOffsets(ByteReader in, byte[] array, int start, int width, int count) {
        reserve(width, count);
        boolean differenced = in.readByte() == 1;
        long first = differenced ? in.readUnsigned() : 0;
        byte[] target = differenced ? differences : array;
        int targetStart = differenced ? 0 : start;
        for (int significance = 0; significance < width; significance++) {
            int bits = in.readByte();
            if (bits == 0) {
                Arrays.fill(plane, 0, count, (byte) 0);
            } else {
                Compressor.read(in, plane, 0, squeezedLength(count, bits));
                spreadPlane(count, bits);
            }
            insertPlane(target, targetStart + significance, width, count);
        }
        if (differenced) {
            fromDifferences(array, start, width, count, first);
        }
    }

    private static boolean differencesAreSmaller(byte[] array, int start, int width, int count) {
        int savedBits = 0;
        for (int index = 1; index < count; index += count / SAMPLES + 1) {
            long offset = LightForm.word(array, start + index * width) & LightForm.mask(width);
            long difference = zigzag(offset - LightForm.word(array, start + (index - 1) * width), width);
            // Differences of unrelated values look no larger, but take a bit more to code.
            savedBits += Long.numberOfLeadingZeros(difference) - Long.numberOfLeadingZeros(offset) - 2;
        }
        return savedBits > 0;
    }

    /** Of a difference that wraps at the width. */
    private static long zigzag(long difference, int width) {
        long signed = (difference << -(8 * width)) >> -(8 * width);
        return (signed << 1) ^ (signed >> 63);
    }

    private void toDifferences(byte[] array, int start, int width, int count, long first) {
        byte[] target = differences;
        long previous = first;
        for (int index = 0; index < count; index++) {
            long offset = LightForm.word(array, start + index * width);
            LightForm.putWord(target, index * width, zigzag(offset - previous, width));
            previous = offset;
        }
    }

    private void fromDifferences(byte[] array, int start, int width, int count, long first) {
        byte[] source = differences;
        long mask = LightForm.mask(width);
        long offset = first;
        for (int index = 0; index < count; index++) {
            long zigzag = LightForm.word(source, index * width) & mask;
            offset += (zigzag >>> 1) ^ -(zigzag & 1);
            LightForm.putWord(array, start + index * width, offset);
        }
    }

    // A constant stride lets the JIT drop the bounds checks, so each width has a loop of its own.

    /** Gives the bits that each value needs: 0, 1, 2, 4 or 8. */
    private int extractPlane(byte[] source, int start, int width, int count) {
        byte[] target = plane;
        switch (width) {
            case 1 -> System.arraycopy(source, start, target, 0, count);
            case 2 -> {
                for (int index = 0; index < count; index++) {
                    target[index] = source[start + 2 * index];
                }
            }
            case 4 -> {
                for (int index = 0; index < count; index++) {
                    target[index] = source[start + 4 * index];
                }
            }
            default -> {
                for (int index = 0; index < count; index++) {
                    target[index] = source[start + 8 * index];
                }
            }
        }
        LightForm.putWord(target, count, 0);
        long bits = 0;
        for (int index = 0; index < count; index += Long.BYTES) {
            bits |= LightForm.word(target, index);
        }
        bits |= bits >>> 32;
        bits |= bits >>> 16;
        int used = (int) (bits | (bits >>> 8)) & 0xFF;
        return used < 2 ? used : used < 4 ? 2 : used < 16 ? 4 : 8;
    }

    private void insertPlane(byte[] target, int start, int width, int count) {
        byte[] source = plane;
        switch (width) {
            case 1 -> System.arraycopy(source, 0, target, start, count);
            case 2 -> {
                for (int index = 0; index < count; index++) {
                    target[start + 2 * index] = source[index];
                }
            }
            case 4 -> {
                for (int index = 0; index < count; index++) {
                    target[start + 4 * index] = source[index];
                }
            }
            default -> {
                for (int index = 0; index < count; index++) {
                    target[start + 8 * index] = source[index];
                }
            }
        }
    }

    private static int squeezedLength(int count, int bits) {
        return Math.ceilDiv(count, 8 / bits);
    }

    /** Lays the plane's later stretches over its first, in the spare bits, a word at a time. Gives the new length. */
    private int squeezePlane(int count, int bits) {
        int length = squeezedLength(count, bits);
        byte[] bytes = plane;
        for (int shift = bits, from = length; from < count; shift += bits, from += length) {
            int stretch = Math.min(length, count - from);
            int index = 0;
            for (; index + 8 <= stretch; index += 8) {
                LightForm.putWord(
                        bytes, index, LightForm.word(bytes, index) | (LightForm.word(bytes, from + index) << shift));
            }
            for (; index < stretch; index++) {
                bytes[index] |= (byte) (bytes[from + index] << shift);
            }
        }
        return length;
    }

    private void spreadPlane(int count, int bits) {
        int length = squeezedLength(count, bits);
        byte[] bytes = plane;
        long mask = ((1L << bits) - 1) * 0x0101010101010101L;
        for (int shift = 8 - bits; shift >= 0 && bits < 8; shift -= bits) {
            int to = shift / bits * length;
            int stretch = Math.min(length, count - to);
            int index = 0;
            for (; index + 8 <= stretch; index += 8) {
                LightForm.putWord(bytes, to + index, (LightForm.word(bytes, index) >>> shift) & mask);
            }
            for (; index < stretch; index++) {
                bytes[to + index] = (byte) ((bytes[index] >>> shift) & mask);
            }
        }
    }
}
