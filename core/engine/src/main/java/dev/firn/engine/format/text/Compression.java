package dev.firn.engine.format.text;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** How a text file is packed. AUTO recognises gzip, zstd and bzip2, and writes gzip. */
enum Compression {
    AUTO,
    GZIP,
    ZSTD,
    BZ2,
    DEFLATE,
    RAW_DEFLATE,
    NONE;

    private static final int BUFFER_BYTES = 1 << 16;
    private static final int SIGNATURE_BYTES = 10;

    InputStream unpack(InputStream stored) throws IOException {
        if (this == NONE) {
            return stored;
        } else if (this == DEFLATE || this == RAW_DEFLATE) {
            DeflateParameters parameters = new DeflateParameters();
            parameters.setWithZlibHeader(this == DEFLATE);
            return new DeflateCompressorInputStream(stored, parameters);
        }
        // The JDK's gzip reader goes on to a file's next member only if bytes are said to be available.
        BufferedInputStream in = new BufferedInputStream(stored) {
            @Override
            public synchronized int available() {
                return 1;
            }
        };
        in.mark(SIGNATURE_BYTES);
        String signature = HexFormat.of().formatHex(in.readNBytes(SIGNATURE_BYTES));
        in.reset();
        if (signature.startsWith("1f8b")) {
            return new GZIPInputStream(in, BUFFER_BYTES);
        } else if (signature.startsWith("28b52ffd")) {
            return new ZstdInputStreamNoFinalizer(in);
        } else if (signature.matches("425a683.(314159265359|177245385090)")) {
            return new BZip2CompressorInputStream(in, true);
        }
        return in;
    }

    /** Packs a part of a file. Parts that are packed by themselves and put end to end make a valid file. */
    byte[] pack(Bytes plain) {
        if (this == NONE) {
            return plain.toArray();
        } else if (this == ZSTD) {
            return Zstd.compress(plain.toArray());
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        GzipParameters fast = new GzipParameters();
        fast.setCompressionLevel(Deflater.BEST_SPEED);
        fast.setBufferSize(BUFFER_BYTES);
        try (OutputStream out =
                this == BZ2 ? new BZip2CompressorOutputStream(packed) : new GzipCompressorOutputStream(packed, fast)) {
            out.write(plain.array(), plain.offset(), plain.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    String extension() {
        return switch (this) {
            case AUTO, GZIP -> ".gz";
            case ZSTD -> ".zst";
            case BZ2 -> ".bz2";
            case NONE -> "";
            case DEFLATE, RAW_DEFLATE ->
                throw ErrorCode.UNSUPPORTED.error("Files are unloaded with GZIP, ZSTD, BZ2 or NONE.");
        };
    }
}
