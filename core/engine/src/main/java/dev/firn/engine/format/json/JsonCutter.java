package dev.firn.engine.format.json;

import dev.firn.columnar.value.Bytes;
import dev.firn.engine.format.text.ChunkCutter;
import dev.firn.engine.load.FileChunk;
import dev.firn.engine.load.InputFile;

/** Cuts JSON between documents, and blanks out the brackets of an outer array that is to be stripped. */
final class JsonCutter extends ChunkCutter {
    private final boolean stripsOuterArray;
    private boolean insideOuterArray;

    JsonCutter(InputFile file, JsonFormat format, int chunkBytes) {
        super(file, format.text, Bytes.of("\n"), chunkBytes);
        stripsOuterArray = format.stripOuterArray;
    }

    @Override
    protected void cut(FileChunk chunk, int filled, boolean fileEnded) {
        int end = stripsOuterArray ? -1 : fileEnded ? filled : betweenLines(chunk.data, chunk.start, filled);
        chunk.end = end >= 0 ? end : byStructure(chunk.data, chunk.start, filled);
        if (fileEnded && insideOuterArray) {
            throw refusal("ends inside its outer array, so it is damaged or cut short.");
        }
        chunk.end = fileEnded ? filled : chunk.end;
    }

    /** A line that closes a value, then one that opens another with no comma between: only documents meet so. */
    private static int betweenLines(byte[] data, int from, int to) {
        for (int at = to - 2; at > from + 1; at--) {
            if (data[at] == '\n' && (data[at + 1] == '{' || data[at + 1] == '[')) {
                byte before = data[at - 1] == '\r' ? data[at - 2] : data[at - 1];
                if (before == '}' || before == ']') {
                    return at + 1;
                }
            }
        }
        return -1;
    }

    private int byStructure(byte[] data, int from, int to) {
        int end = from;
        int depth = 0;
        int at = from;
        while (at < to) {
            byte next = data[at++];
            if (next == '"' || next == '\'') {
                at = afterString(data, at, to, next);
            } else if (depth == 0 && stripsOuterArray && next == (insideOuterArray ? ']' : '[')) {
                insideOuterArray = !insideOuterArray;
                data[at - 1] = ' ';
                end = at;
            } else if (next == '{' || next == '[') {
                depth++;
            } else if (next == '}' || next == ']') {
                depth = Math.max(0, depth - 1);
                end = depth == 0 ? at : end;
            } else if (depth == 0 && (next == ',' || next == '\n')) {
                end = at;
            }
        }
        return end;
    }

    /** A line break ends a string too, so that a missing quote spoils one line only. */
    private static int afterString(byte[] data, int from, int to, byte quote) {
        int at = from;
        while (at < to && data[at] != quote && data[at] != '\n') {
            at += data[at] == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    @Override
    protected String unfinished(boolean fileEnded) {
        return "If the file is one large array, set STRIP_OUTER_ARRAY = TRUE to load a row for each element.";
    }
}
