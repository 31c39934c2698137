package dev.firn.engine.format.json;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.JsonParser;
import dev.firn.columnar.variant.JsonTokens;
import dev.firn.engine.load.FileChunk;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Steps through the documents of a chunk. */
final class Documents {
    private final JsonFormat format;
    private final JsonParser parser = new JsonParser();
    private final JsonTokens tokens = parser.tokens();
    private FileChunk chunk = new FileChunk();
    private int start;

    Documents(JsonFormat format) {
        this.format = format;
        parser.configure(format.allowDuplicate, format.stripNullValues);
    }

    void over(FileChunk newChunk) {
        chunk = newChunk;
        tokens.over(new Bytes(chunk.data, 0, chunk.end), chunk.start);
    }

    JsonTokens tokens() {
        return tokens;
    }

    /** Moves to the next document, if there is one. Commas may stand between them. */
    boolean next() {
        while (tokens.nextToken() == ',') {
            tokens.skip(',');
        }
        start = tokens.position();
        tokens.markStart();
        return start < chunk.end;
    }

    int start() {
        return start;
    }

    /** Reads the value that comes next. It is valid until the next one is read. */
    Bytes value() {
        return parser.nextValue();
    }

    /** Reads the document as an object: on to the value of its next key, or to its end, where it gives null. */
    @Nullable
    Bytes nextKey(boolean first) {
        if (!first) {
            tokens.endField();
        } else if (!tokens.skip('{')) {
            throw ErrorCode.BAD_JSON.error("The record is not a JSON object, so it has no names to match"
                    + (tokens.nextToken() == '['
                            ? ". If the file is one array of objects, set STRIP_OUTER_ARRAY = TRUE"
                            : ""));
        }
        return tokens.skip('}') ? null : tokens.key();
    }

    /** After an error, moves on to the next line that opens a document no further indented than the bad one. */
    void recover() {
        byte[] data = chunk.data;
        boolean container = data[start] == '{' || data[start] == '[';
        int indent = 0;
        while (start - indent > 0 && data[start - indent - 1] != '\n') {
            indent++;
        }
        int at = start;
        while (at < chunk.end) {
            int lineEnd = ByteSearch.indexOf(data, at, chunk.end, (byte) '\n');
            at = lineEnd < 0 ? chunk.end : lineEnd + 1;
            int first = at;
            while (first < chunk.end && (data[first] == ' ' || data[first] == '\t')) {
                first++;
            }
            if (!container || (first - at <= indent && (data[first] == '{' || data[first] == '['))) {
                break;
            }
        }
        tokens.over(new Bytes(data, 0, chunk.end), at);
    }

    /** The document that was just read, with its text checked or mended as the options say. */
    Bytes validated(Bytes document) {
        Bytes source = new Bytes(chunk.data, start, tokens.position() - start);
        Bytes valid = format.text.validated(source);
        return valid.equals(source) ? document : Objects.requireNonNull(new JsonParser().parse(valid, true));
    }
}
