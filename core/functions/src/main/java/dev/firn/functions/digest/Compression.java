package dev.firn.functions.digest;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.functions.signature.SqlFunction;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorOutputStream;

/** COMPRESS and its inverses. */
public final class Compression {
    private static final int SNAPPY_WINDOW = 1 << 16;

    private Compression() {}

    /** A method such as {@code zlib(1)}. Level 0 is the method's default. */
    public record Method(String name, int level) {
        private static final Pattern SYNTAX = Pattern.compile("(SNAPPY|ZLIB|ZSTD|BZ2)(?:\\((\\d{1,9})\\))?");

        public static Method of(Bytes text) {
            Matcher parts = SYNTAX.matcher(text.toString().toUpperCase(Locale.ROOT));
            if (!parts.matches()) {
                throw ErrorCode.BAD_ARGUMENT.error(
                        "Unknown compression method '" + text.excerpt() + "': use SNAPPY, ZLIB, ZSTD or BZ2");
            }
            return new Method(parts.group(1), parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2)));
        }

        private int levelUpTo(int highest, int fallback) {
            return level == 0 ? fallback : Math.min(level, highest);
        }
    }

    @SqlFunction(
            value = "COMPRESS(VARCHAR, method VARCHAR) -> BINARY",
            doc = "Compresses with SNAPPY, ZLIB, ZSTD or BZ2, at a level such as `zlib(1)`.")
    @SqlFunction("COMPRESS(BINARY, method VARCHAR) -> BINARY")
    public static Bytes compress(Bytes value, Method method) {
        if (method.name().equals("ZSTD")) {
            return Bytes.of(Zstd.compress(value.toArray(), method.levelUpTo(19, 3)));
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (Deflater deflater = new Deflater(method.levelUpTo(9, Deflater.DEFAULT_COMPRESSION));
                OutputStream out = switch (method.name()) {
                    case "SNAPPY" -> new SnappyCompressorOutputStream(packed, value.length());
                    case "BZ2" -> new BZip2CompressorOutputStream(packed, method.levelUpTo(9, 9));
                    default -> new DeflaterOutputStream(packed, deflater);
                }) {
            out.write(value.array(), value.offset(), value.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Bytes.of(packed.toByteArray());
    }

    @SqlFunction(value = "DECOMPRESS_BINARY(BINARY, method VARCHAR) -> BINARY", doc = "Undoes COMPRESS.")
    public static Bytes decompress(Bytes value, Method method) {
        InputStream packed = new ByteArrayInputStream(value.array(), value.offset(), value.length());
        try (InputStream in = switch (method.name()) {
            case "SNAPPY" -> new SnappyCompressorInputStream(packed, SNAPPY_WINDOW);
            case "BZ2" -> new BZip2CompressorInputStream(packed);
            case "ZSTD" -> new ZstdInputStreamNoFinalizer(packed);
            default -> new InflaterInputStream(packed);
        }) {
            byte[] plain = in.readNBytes(BytesBuilder.MAX_VALUE_BYTES);
            if (in.read() >= 0) {
                throw ErrorCode.LIMIT_EXCEEDED.error("A decompressed value exceeds the limit of 128 MB.");
            }
            return Bytes.of(plain);
        } catch (IOException e) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "The value is not valid " + method.name() + " data: " + e.getMessage(), e);
        }
    }

    @SqlFunction(value = "DECOMPRESS_STRING(BINARY, method VARCHAR) -> VARCHAR", doc = "Undoes COMPRESS, giving text.")
    public static Bytes decompressText(Bytes value, Method method) {
        return Encodings.checked(decompress(value, method), true);
    }
}
