package dev.firn.engine.load;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.routine.Interruption;
import dev.firn.functions.string.Searching;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file from start to end and cuts it between records. This is the only step of a load that runs in sequence,
 * so it looks closely only at records that have a quote.
 */
final class ChunkCutter implements AutoCloseable {
    static final int MAX_RECORD_BYTES = 64 << 20;
    private static final Bytes BYTE_ORDER_MARK = Bytes.of("\uFEFF");

    private final InputFile file;
    private final CsvFormat format;
    private final CsvSyntax syntax;
    private final CsvScanner scanner;
    private final Complaints complaints;
    private final int chunkBytes;
    private @Nullable InputStream in;
    /** What was read beyond the last cut. */
    private byte[] carried = {};

    private boolean ended;
    private boolean begun;
    private boolean gaveRecords;
    private boolean malformed;
    private int linesToSkip;
    private long line = 1;

    ChunkCutter(InputFile file, CsvFormat format, int chunkBytes) {
        this.file = file;
        this.format = format;
        this.chunkBytes = chunkBytes;
        syntax = format.syntax;
        scanner = new CsvScanner(syntax);
        complaints = new Complaints(file.name(), syntax);
        linesToSkip = format.skipHeader.orElse(0);
    }

    /** Fills the chunk with the next records. False at the end of the file. */
    boolean next(Chunk chunk) {
        while (!ended || carried.length > 0) {
            int filled = fill(chunk);
            Bytes text = new Bytes(chunk.data, 0, filled);
            chunk.firstLine = line;
            chunk.start = skipHeader(text, begun ? 0 : checkBeginning(text));
            chunk.end = linesToSkip > 0 ? chunk.start : lastRecordEnd(chunk.data, chunk.start, filled);
            if (chunk.end == 0 && (malformed || ended || filled > MAX_RECORD_BYTES) && filled > 0) {
                throw complaints.unreadableRecord(line, text, malformed, ended);
            }
            begun = true;
            carried = Arrays.copyOfRange(chunk.data, chunk.end, filled);
            line += syntax.countLines(chunk.data, 0, chunk.end);
            if (chunk.end > chunk.start) {
                chunk.opensFile = !gaveRecords;
                gaveRecords = true;
                return true;
            }
        }
        return false;
    }

    /** Reads on, at least doubling what was carried, and ends the file's last record if the file does not. */
    private int fill(Chunk chunk) {
        int wanted = Math.max(carried.length, Math.min(MAX_RECORD_BYTES + 1, Math.max(chunkBytes, 2 * carried.length)));
        int room = wanted + 2 * CsvScanner.PADDING;
        if (chunk.data.length < room || chunk.data.length > 4 * room) {
            chunk.data = new byte[room];
        }
        System.arraycopy(carried, 0, chunk.data, 0, carried.length);
        if (ended) {
            return carried.length;
        }
        int filled = carried.length + read(chunk.data, carried.length, wanted - carried.length);
        ended = filled < wanted;
        Bytes delimiter = syntax.recordDelimiter();
        if (ended && filled > 0 && !Searching.endsWith(new Bytes(chunk.data, 0, filled), delimiter)) {
            System.arraycopy(delimiter.array(), 0, chunk.data, filled, delimiter.length());
            return filled + delimiter.length();
        }
        return filled;
    }

    private int read(byte[] into, int offset, int length) {
        try {
            if (in == null) {
                // Kept at once, so that it is closed even if its header is damaged.
                in = file.opener().get();
                in = FileStreams.text(in, format);
            }
            return in.readNBytes(into, offset, length);
        } catch (CharacterCodingException e) {
            throw complaints.ofFile(
                    "is not valid " + format.encoding + ". Set ENCODING to the character set it was saved in.", e);
        } catch (IOException e) {
            Interruption.check();
            throw complaints.ofFile("cannot be read, and may be damaged or cut short: " + e.getMessage(), e);
        }
    }

    /** Refuses what is plainly not CSV in this format, and gives the position after any byte-order mark. */
    private int checkBeginning(Bytes text) {
        complaints.checkBeginning(text);
        return format.skipByteOrderMark && Searching.startsWith(text, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    }

    private int skipHeader(Bytes text, int from) {
        int start = from;
        for (; linesToSkip > 0; linesToSkip--) {
            int found = ByteSearch.indexOf(text, syntax.recordDelimiter(), start);
            if (found < 0) {
                break;
            }
            start = found + syntax.recordDelimiter().length();
        }
        return start;
    }

    private int lastRecordEnd(byte[] data, int from, int to) {
        scanner.over(data, to);
        boolean canLeap = syntax.recordDelimiter().length() == 1 && syntax.unenclosedEscape() == CsvSyntax.NONE;
        int start = from;
        while (true) {
            if (canLeap) {
                int quote = syntax.quote() == CsvSyntax.NONE
                        ? -1
                        : ByteSearch.indexOf(data, start, to, (byte) syntax.quote());
                start = startOfLine(data, start, quote < 0 ? to : quote);
            }
            int next = scanner.skipRecord(start);
            if (next < 0) {
                malformed = next == CsvScanner.MALFORMED;
                return start;
            }
            start = next;
        }
    }

    private int startOfLine(byte[] data, int earliest, int position) {
        int start = position;
        while (start > earliest && data[start - 1] != syntax.recordDelimiter().at(0)) {
            start--;
        }
        return start;
    }

    @Override
    public void close() {
        try {
            if (in != null) {
                in.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
