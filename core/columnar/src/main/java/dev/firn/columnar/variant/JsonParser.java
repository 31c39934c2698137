package dev.firn.columnar.variant;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Utf8;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON into variants, as leniently as Snowflake does: keys need no quotes, strings may have single ones, array
 * elements may be missing or {@code undefined}, and NaN and Infinity are numbers. One thread uses it, for many values.
 */
public class JsonParser {
    private static final int END = -1;
    private static final Bytes TRUE = Bytes.of("true");
    private static final Bytes FALSE = Bytes.of("false");
    private static final Bytes NULL = Bytes.of("null");

    private final VariantBuilder out = new VariantBuilder();
    private final BytesBuilder scratch = new BytesBuilder();
    private Bytes text = Bytes.EMPTY;
    private int at;
    private boolean allowDuplicateKeys;

    /** The value, valid until the next call; null for blank text. The text must be valid UTF-8. */
    public final @Nullable Bytes parse(Bytes json, boolean duplicateKeys) {
        text = json;
        at = 0;
        allowDuplicateKeys = duplicateKeys;
        out.clear();
        if (nextToken() == END) {
            return null;
        }
        value();
        if (nextToken() != END) {
            throw error("more than one document in the input");
        }
        return Variant.defined(out.view());
    }

    private void value() {
        int first = nextToken();
        switch (first) {
            case '{' -> object();
            case '[' -> array();
            case '"', '\'' -> out.addText(string());
            case END -> throw error("incomplete value");
            default -> word();
        }
    }

    private void object() {
        at++;
        out.beginObject();
        while (!skip('}')) {
            Bytes key = key();
            out.addText(key);
            if (!skip(':')) {
                throw error(nextToken() == END ? "incomplete object value" : "missing colon");
            }
            if (nextToken() == 'u' || nextToken() == 'U') {
                // An object cannot hold SQL's NULL.
                keyword(bareWord(), Variant.JSON_NULL);
            } else {
                value();
            }
            if (!skip(',') && nextToken() != '}') {
                throw error(nextToken() == END ? "incomplete object value" : "missing comma");
            }
        }
        Bytes repeated = out.endObjectKeepingLast();
        if (repeated != null && !allowDuplicateKeys) {
            throw error("duplicate object attribute \"" + repeated + "\"");
        }
    }

    private Bytes key() {
        int first = nextToken();
        if (first == END) {
            throw error("incomplete object value");
        }
        return first == '"' || first == '\'' ? string() : bareWord();
    }

    private void array() {
        at++;
        out.beginArray();
        if (!skip(']')) {
            do {
                if (nextToken() == ',' || nextToken() == ']') {
                    out.add(Variant.UNDEFINED);
                } else {
                    value();
                }
            } while (skip(','));
            if (!skip(']')) {
                throw error(nextToken() == END ? "incomplete array value" : "missing comma");
            }
        }
        out.endArray();
    }

    private Bytes string() {
        int quote = text.at(at++);
        int start = at;
        scratch.clear();
        for (int next = peek(); next != quote; next = peek()) {
            if (next == END || next == '\n') {
                throw error("unterminated string");
            } else if (next == '\\') {
                scratch.put(text.slice(start, at++));
                scratch.putCodePoint(escape());
                start = at;
            } else {
                at++;
            }
        }
        Bytes rest = text.slice(start, at++);
        return scratch.size() == 0 ? rest : scratch.put(rest).view();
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
        if (Character.isHighSurrogate(unit) && peek() == '\\' && at + 1 < text.length() && text.at(at + 1) == 'u') {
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

    private Bytes bareWord() {
        int start = at;
        while (isWordByte(peek())) {
            at++;
        }
        if (at == start) {
            throw error("misplaced '" + (char) peek() + "'");
        }
        return text.slice(start, at);
    }

    private static boolean isWordByte(int value) {
        return (value >= '0' && value <= '9')
                || ((value | 0x20) >= 'a' && (value | 0x20) <= 'z')
                || value == '.'
                || value == '-'
                || value == '+'
                || value == '_'
                || value == '$'
                || value >= 0x80;
    }

    private void word() {
        Bytes word = bareWord();
        if (Bytes.equal(word, NULL)) {
            out.add(Variant.JSON_NULL);
        } else if (Bytes.equal(word, TRUE) || Bytes.equal(word, FALSE)) {
            out.addBoolean(word.at(0) == 't');
        } else if (!number(word)) {
            keyword(word, Variant.UNDEFINED);
        }
    }

    private boolean number(Bytes word) {
        int position = word.at(0) == '-' || word.at(0) == '+' ? 1 : 0;
        int point = -1;
        scratch.clear();
        for (; position < word.length(); position++) {
            byte next = word.at(position);
            if (next >= '0' && next <= '9') {
                scratch.put(next);
            } else if (next == '.' && point < 0) {
                point = scratch.size();
            } else {
                break;
            }
        }
        if (scratch.size() == 0) {
            return false;
        }
        if (position == word.length()) {
            out.addExact(word.at(0) == '-', scratch.view(), point < 0 ? 0 : scratch.size() - point);
        } else if (isExponent(word.slice(position, word.length()))) {
            out.addDouble(Double.parseDouble(word.toString()));
        } else {
            throw error("garbage in the numeric literal: " + word.excerpt());
        }
        return true;
    }

    private static boolean isExponent(Bytes rest) {
        int first = rest.length() > 1 && (rest.at(1) == '-' || rest.at(1) == '+') ? 2 : 1;
        boolean valid = (rest.at(0) | 0x20) == 'e' && rest.length() > first;
        for (int index = first; index < rest.length(); index++) {
            valid &= rest.at(index) >= '0' && rest.at(index) <= '9';
        }
        return valid;
    }

    private void keyword(Bytes word, Bytes undefined) {
        switch (word.toString().toLowerCase(Locale.ROOT)) {
            case "null" -> out.add(Variant.JSON_NULL);
            case "undefined" -> out.add(undefined);
            case "true" -> out.addBoolean(true);
            case "false" -> out.addBoolean(false);
            case "nan" -> out.addDouble(Double.NaN);
            case "inf", "infinity", "+inf", "+infinity" -> out.addDouble(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> out.addDouble(Double.NEGATIVE_INFINITY);
            default -> throw error("unknown keyword \"" + word.excerpt() + "\"");
        }
    }

    private int peek() {
        return at < text.length() ? text.at(at) & 0xFF : END;
    }

    /** Moves past white space, and gives the byte that follows. */
    private int nextToken() {
        int next = peek();
        while (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
            at++;
            next = peek();
        }
        return next;
    }

    private boolean skip(char token) {
        boolean found = nextToken() == token;
        at += found ? 1 : 0;
        return found;
    }

    private FirnException error(String problem) {
        return ErrorCode.BAD_JSON.error(
                "Error parsing JSON: " + problem + ", pos " + (Utf8.length(text.slice(0, at)) + 1));
    }
}
