package dev.firn.columnar.encoding;

import com.github.luben.zstd.Zstd;
import dev.firn.columnar.value.ByteReader;
import dev.firn.columnar.value.ByteWriter;
import dev.firn.columnar.value.Bytes;

/** Writes bytes compressed with zstd, or as they are when that is no shorter. The reader must know their length. */
public final class Compressor {
    private static final int LEVEL = 1;
    private static final int MIN_BYTES = 48;

    private byte[] buffer = {};

    public void write(byte[] source, int offset, int length, ByteWriter out) {
        if (length >= MIN_BYTES) {
            int bound = Math.toIntExact(Zstd.compressBound(length));
            buffer = buffer.length < bound ? new byte[bound] : buffer;
            int compressed = (int) Zstd.compressByteArray(buffer, 0, bound, source, offset, length, LEVEL);
            if (compressed < length) {
                out.writeBytes(new Bytes(buffer, 0, compressed));
                return;
            }
        }
        out.writeBytes(new Bytes(source, offset, length));
    }

    public static void read(ByteReader in, byte[] target, int offset, int length) {
        Bytes stored = in.readBytes();
        if (stored.length() == length) {
            System.arraycopy(stored.array(), stored.offset(), target, offset, length);
        } else {
            Zstd.decompressByteArray(target, offset, length, stored.array(), stored.offset(), stored.length());
        }
    }
}
