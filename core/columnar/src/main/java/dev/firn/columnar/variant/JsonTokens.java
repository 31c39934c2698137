package dev.firn.columnar.variant;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Utf8;
import java.util.HexFormat;

/** Reads the tokens of JSON text in place. One thread uses it. */
public final class JsonTokens {
    public static final int END = -1;
    private static final long BACKSLASHES = ByteSearch.repeated((byte) '\\');
    private static final long POINTS = ByteSearch.repeated((byte) '.');
    private static final long LINE_FEEDS = ByteSearch.repeated((byte) '\n');

    private final BytesBuilder scratch = new BytesBuilder();
    private byte[] data = {};
    private int start;
    private int at;
    private int end;

    /** Starts at a position of the text's array. */
    public void over(Bytes text, int position) {
        data = text.array();
        start = position;
        at = position;
        end = text.end();
    }

    public int position() {
        return at;
    }

    /** Errors count their position from here. */
    public void markStart() {
        start = at;
    }

    /** Moves past white space, and gives the byte that follows. */
    public int nextToken() {
        int next = peek();
        while (next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t')) {
            at++;
            next = peek();
        }
        return next;
    }

    public boolean skip(char token) {
        boolean found = nextToken() == token;
        at += found ? 1 : 0;
        return found;
    }

    /** Moves past exactly those bytes, if they come next. */
    public boolean skip(Bytes expected) {
        int length = expected.length();
        if (length > end - at) {
            return false;
        }
        long difference;
        if (length >= Long.BYTES && length <= 3 * Long.BYTES) {
            int last = length - Long.BYTES;
            difference = differenceAt(expected, 0) | differenceAt(expected, last / 2) | differenceAt(expected, last);
        } else {
            difference = length ^ ByteSearch.mismatch(data, at, expected.array(), expected.offset(), length);
        }
        at += difference == 0 ? length : 0;
        return difference == 0;
    }

    private long differenceAt(Bytes expected, int offset) {
        return ByteSearch.word(data, at + offset) ^ ByteSearch.word(expected.array(), expected.offset() + offset);
    }

    /** Whether that is a view of the text being read. */
    @SuppressWarnings("ReferenceEquality") // It is the array's identity that matters.
    public boolean isViewOfText(Bytes token) {
        return token.array() == data;
    }

    /** The text from that position to here. */
    public Bytes since(int position) {
        return new Bytes(data, position, at - position);
    }

    /** Reads a key and its colon. The key is valid until the next string is read. */
    public Bytes key() {
        int first = nextToken();
        if (first == END) {
            throw error("incomplete object value");
        }
        Bytes key = first == '"' || first == '\'' ? string() : bareWord();
        if (!skip(':')) {
            throw error(nextToken() == END ? "incomplete object value" : "missing colon");
        }
        return key;
    }

    /** Reads the comma after a field's value, unless the object ends there. */
    public void endField() {
        if (!skip(',') && nextToken() != '}') {
            throw error(nextToken() == END ? "incomplete object value" : "missing comma");
        }
    }

    /** Reads the string whose quote comes next. It is valid until the next one is read. */
    public Bytes string() {
        byte quote = data[at++];
        int from = at;
        long quotes = ByteSearch.repeated(quote);
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            long word = ByteSearch.word(data, at);
            long found = ByteSearch.matches(word, quotes)
                    | ByteSearch.matches(word, BACKSLASHES)
                    | ByteSearch.matches(word, LINE_FEEDS);
            if (found != 0) {
                at += Long.numberOfTrailingZeros(found) >> 3;
                break;
            }
        }
        return peek() == quote ? new Bytes(data, from, at++ - from) : restOfString(from, quote);
    }

    private Bytes restOfString(int from, byte quote) {
        scratch.clear().put(data, from, at);
        for (int next = peek(); next != quote; next = peek()) {
            if (next == END || next == '\n') {
                throw error("unterminated string");
            }
            at++;
            if (next == '\\') {
                scratch.putCodePoint(escape());
            } else {
                scratch.put(next);
            }
        }
        at++;
        return scratch.view();
    }

    private int escape() {
        int letter = peek();
        if (letter == END || letter >= 0x80) {
            throw error("bad escape sequence in the string");
        }
        at++;
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'u' -> unicodeEscape();
            default -> letter;
        };
    }

    private int unicodeEscape() {
        char unit = hexUnit();
        if (!Character.isSurrogate(unit)) {
            return unit;
        }
        if (Character.isHighSurrogate(unit) && peek() == '\\' && at + 1 < end && data[at + 1] == 'u') {
            at += 2;
            char low = hexUnit();
            if (Character.isLowSurrogate(low)) {
                return Character.toCodePoint(unit, low);
            }
        }
        throw error("half of a surrogate pair in the string");
    }

    private char hexUnit() {
        int unit = 0;
        for (int index = 0; index < 4; index++, at++) {
            if (!HexFormat.isHexDigit(peek())) {
                throw error("hex digit is expected in \\u escape sequence");
            }
            unit = unit * 16 + HexFormat.fromHexDigit(peek());
        }
        return (char) unit;
    }

    /** Reads a number, a keyword, or a key without quotes. */
    public Bytes bareWord() {
        int from = at;
        int to = from;
        if (to <= end - Long.BYTES) {
            // Most are numbers. The bytes from '0' to '9' and the point are skipped at once.
            long word = ByteSearch.word(data, to);
            long values = word ^ ByteSearch.repeated((byte) '0');
            long others = (((values & ~ByteSearch.HIGH_BITS) + ByteSearch.repeated((byte) 0x76)) | values)
                    & ByteSearch.HIGH_BITS;
            to += Long.numberOfTrailingZeros(others & ~ByteSearch.matches(word, POINTS)) >> 3;
        }
        while (to < end && isWordByte(data[to])) {
            to++;
        }
        if (to == from) {
            throw error("misplaced '" + (char) peek() + "'");
        }
        at = to;
        return new Bytes(data, from, to - from);
    }

    private static boolean isWordByte(byte value) {
        return (value >= '0' && value <= '9')
                || ((value | 0x20) >= 'a' && (value | 0x20) <= 'z')
                || value == '.'
                || value == '-'
                || value == '+'
                || value == '_'
                || value == '$'
                || value < 0;
    }

    private int peek() {
        return at < end ? data[at] & 0xFF : END;
    }

    FirnException error(String problem) {
        return ErrorCode.BAD_JSON.error(
                "Error parsing JSON: " + problem + ", pos " + (Utf8.length(new Bytes(data, start, at - start)) + 1));
    }
}
