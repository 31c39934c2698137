package dev.firn.engine.load;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import java.util.Arrays;
import java.util.List;

/** Whole records of one file, in a buffer that one worker uses again and again. */
public final class FileChunk {
    /** How many bytes the buffer has beyond what it holds, so that parsers can read whole words. */
    public static final int PADDING = 256;

    public byte[] data = {};
    public int start;
    public int end;
    /** Whether the file's first records are here. */
    public boolean opensFile;
    /** The names in the file's header, if that is read. */
    public List<String> header = List.of();

    private byte lineEnd;
    private int countedUpTo;
    private long line;

    /** Says on which line, counted from 1, the buffer begins. */
    public void beginsAt(long firstLine, byte lineEndByte) {
        line = firstLine;
        lineEnd = lineEndByte;
        countedUpTo = 0;
    }

    /** In place of whatever lay there. The buffer may grow. */
    public void putAfterEnd(Bytes extra) {
        if (extra.length() > data.length - end - PADDING) {
            data = Arrays.copyOf(data, end + extra.length() + extra.length() / 4 + PADDING);
        }
        System.arraycopy(extra.array(), extra.offset(), data, end, extra.length());
    }

    /** Counts on from the last position that was asked for, so that many errors cost no more than one. */
    public long lineAt(int position) {
        line += ByteSearch.count(data, countedUpTo, position, lineEnd)
                - ByteSearch.count(data, position, countedUpTo, lineEnd);
        countedUpTo = position;
        return line;
    }

    /** {@code record} is where the record starts, and {@code position} the place of the fault in it. */
    public RowError.Place place(int record, int position) {
        int lineStart = position;
        while (lineStart > record && data[lineStart - 1] != lineEnd) {
            lineStart--;
        }
        int recordEnd = ByteSearch.indexOf(data, record, Math.min(end, record + RowError.RECORD_BYTES), lineEnd);
        Bytes text = new Bytes(
                data, record, (recordEnd < 0 ? Math.min(end, record + RowError.RECORD_BYTES) : recordEnd) - record);
        int character = Utf8.length(new Bytes(data, lineStart, position - lineStart)) + 1;
        return new RowError.Place(
                "line", lineAt(position), character, text.toString().stripTrailing());
    }
}
