package dev.firn.engine.load;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Turns a file's stored bytes into UTF-8 text. */
final class FileStreams {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int SIGNATURE_BYTES = 10;

    private FileStreams() {}

    static InputStream text(InputStream stored, CsvFormat format) throws IOException {
        InputStream plain = format.detectsCompression ? decompressed(new BufferedInputStream(stored)) : stored;
        if (format.encoding.equals(StandardCharsets.UTF_8)) {
            return plain;
        }
        CodingErrorAction onError =
                format.replaceInvalidCharacters ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(
                        plain,
                        format.encoding.newDecoder().onMalformedInput(onError).onUnmappableCharacter(onError)))
                .setCharset(StandardCharsets.UTF_8)
                .get();
    }

    private static InputStream decompressed(BufferedInputStream stored) throws IOException {
        stored.mark(SIGNATURE_BYTES);
        String signature = HexFormat.of().formatHex(stored.readNBytes(SIGNATURE_BYTES));
        stored.reset();
        if (signature.startsWith("1f8b")) {
            return new GZIPInputStream(stored, BUFFER_BYTES);
        } else if (signature.startsWith("28b52ffd")) {
            return new ZstdInputStreamNoFinalizer(stored);
        } else if (signature.matches("425a683.(314159265359|177245385090)")) {
            return new BZip2CompressorInputStream(stored, true);
        }
        return stored;
    }
}
