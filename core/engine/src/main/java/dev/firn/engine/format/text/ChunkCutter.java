package dev.firn.engine.format.text;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.engine.load.FileChunk;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.ReadFormat;
import dev.firn.engine.load.RowError;
import dev.firn.functions.routine.Interruption;
import dev.firn.functions.string.Searching;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a text file from start to end, and cuts it between records. This is the only step that runs in sequence. */
public abstract class ChunkCutter implements ReadFormat.Splitter {
    public static final int MAX_RECORD_BYTES = 64 << 20;
    private static final int SAMPLE_BYTES = 1 << 16;
    private static final Bytes BYTE_ORDER_MARK = Bytes.of("\uFEFF");

    protected final InputFile file;
    private final TextOptions options;
    private final Bytes recordEnd;
    private final int chunkBytes;
    private @Nullable InputStream in;
    /** What was read beyond the last cut. */
    private byte[] carried = {};

    private boolean ended;
    private boolean begun;
    private boolean gaveRecords;
    private long line = 1;

    /** {@code recordEnd} is added to a file that does not end with it. */
    protected ChunkCutter(InputFile file, TextOptions options, Bytes recordEnd, int chunkBytes) {
        this.file = file;
        this.options = options;
        this.recordEnd = recordEnd;
        this.chunkBytes = chunkBytes;
    }

    /** Moves the chunk's start past whatever comes before the records, and sets its end after the last whole one. */
    protected abstract void cut(FileChunk chunk, int filled, boolean fileEnded);

    /** Says why the record at the start of the chunk has no end. */
    protected abstract String unfinished(boolean fileEnded);

    /** Refuses a file whose first bytes, given as Latin-1, show that it is not in this format. */
    protected void checkBeginning(String start) {
        if (start.startsWith("PK\3\4") || start.startsWith("\u00D0\u00CF\u0011")) {
            throw refusal("is a workbook or a ZIP archive. Save it as CSV.");
        } else if (start.startsWith("PAR1\u0015")) {
            throw refusal("is Parquet. Set TYPE = PARQUET.");
        } else if (start.startsWith("\u001F\u008B")) {
            throw refusal("holds gzip data. Compress it only once, and leave COMPRESSION at AUTO.");
        } else if (start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF")) {
            throw refusal("is not UTF-8. Set ENCODING = 'UTF16'.");
        } else if (start.length() >= 6 && start.substring(0, 6).matches("(?:[^\0]\0){3}|(?:\0[^\0]){3}")) {
            throw refusal("is not UTF-8. Set ENCODING = 'UTF16" + (start.charAt(0) == 0 ? "BE" : "LE") + "'.");
        }
    }

    protected final FirnException refusal(String problem) {
        return ErrorCode.BAD_FILE_FORMAT.error("File '" + file.name() + "' " + problem);
    }

    @Override
    public final boolean next(FileChunk chunk) {
        while (!ended || carried.length > 0) {
            Interruption.check();
            int filled = fill(chunk);
            chunk.beginsAt(line, recordEnd.length() == 1 ? recordEnd.at(0) : (byte) '\n');
            chunk.start = begun ? 0 : afterByteOrderMark(new Bytes(chunk.data, 0, filled));
            begun = true;
            cut(chunk, filled, ended);
            if (chunk.end == 0 && filled > 0 && (ended || filled > MAX_RECORD_BYTES)) {
                chunk.end = filled;
                String limit = ended ? "" : "A record exceeds the limit of " + (MAX_RECORD_BYTES >> 20) + " MB. ";
                throw new RowError(
                                ErrorCode.BAD_FILE_FORMAT,
                                limit + unfinished(ended),
                                file.name(),
                                chunk.place(0, 0),
                                "",
                                "")
                        .toException();
            }
            carried = Arrays.copyOfRange(chunk.data, chunk.end, filled);
            line = chunk.lineAt(chunk.end);
            if (chunk.end > chunk.start) {
                chunk.opensFile = !gaveRecords;
                gaveRecords = true;
                return true;
            }
        }
        return false;
    }

    /** Reads on, at least doubling what was carried. */
    private int fill(FileChunk chunk) {
        // A small file gets a small buffer, though it may be packed.
        int usual = begun ? chunkBytes : (int) Math.min(chunkBytes, Math.max(SAMPLE_BYTES, 8 * file.size()));
        int wanted = Math.max(carried.length, Math.min(MAX_RECORD_BYTES + 1, Math.max(usual, 2 * carried.length)));
        int room = wanted + FileChunk.PADDING;
        if (chunk.data.length < room || chunk.data.length > 4L * Math.max(room, chunkBytes)) {
            chunk.data = new byte[room];
        }
        System.arraycopy(carried, 0, chunk.data, 0, carried.length);
        if (ended) {
            return carried.length;
        }
        int filled = carried.length + read(chunk.data, carried.length, wanted - carried.length);
        ended = filled < wanted;
        if (ended && filled > 0 && !Searching.endsWith(new Bytes(chunk.data, 0, filled), recordEnd)) {
            System.arraycopy(recordEnd.array(), 0, chunk.data, filled, recordEnd.length());
            return filled + recordEnd.length();
        }
        return filled;
    }

    private int read(byte[] into, int offset, int length) {
        try {
            if (in == null) {
                // Kept at once, so that it is closed even if its header is damaged.
                in = file.open();
                in = asUtf8(options.compression.unpack(in));
            }
            return in.readNBytes(into, offset, length);
        } catch (CharacterCodingException e) {
            throw refusal("is not valid " + options.encoding + ". Set ENCODING to the character set it was saved in.");
        } catch (IOException e) {
            Interruption.check();
            throw refusal("cannot be read, and may be damaged or cut short: " + e.getMessage());
        }
    }

    private InputStream asUtf8(InputStream plain) throws IOException {
        if (options.encoding.equals(StandardCharsets.UTF_8)) {
            return plain;
        }
        CodingErrorAction onError =
                options.replaceInvalidCharacters ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
        CharsetDecoder decoder =
                options.encoding.newDecoder().onMalformedInput(onError).onUnmappableCharacter(onError);
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(plain, decoder))
                .setCharset(StandardCharsets.UTF_8)
                .get();
    }

    private int afterByteOrderMark(Bytes text) {
        checkBeginning(new String(text.array(), 0, Math.min(text.length(), SAMPLE_BYTES), StandardCharsets.ISO_8859_1));
        return options.skipByteOrderMark && Searching.startsWith(text, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    }

    @Override
    public final void close() {
        try {
            if (in != null) {
                in.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
