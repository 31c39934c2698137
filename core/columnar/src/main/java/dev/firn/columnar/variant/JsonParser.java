package dev.firn.columnar.variant;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON into variants, as leniently as Snowflake does: keys need no quotes, strings may have single ones, array
 * elements may be missing or {@code undefined}, and NaN and Infinity are numbers. One thread uses it, for many values.
 */
public class JsonParser {
    private static final Bytes TRUE = Bytes.of("true");
    private static final Bytes FALSE = Bytes.of("false");
    private static final Bytes NULL = Bytes.of("null");

    private final JsonTokens tokens = new JsonTokens();
    private final VariantBuilder out = new VariantBuilder();
    private final BytesBuilder scratch = new BytesBuilder();
    private boolean allowDuplicateKeys;
    private boolean stripNulls;

    /** The value, valid until the next call; null for blank text. The text must be valid UTF-8. */
    public final @Nullable Bytes parse(Bytes json, boolean duplicateKeys) {
        allowDuplicateKeys = duplicateKeys;
        tokens.over(json, json.offset());
        if (tokens.nextToken() == JsonTokens.END) {
            return null;
        }
        Bytes value = nextValue();
        if (tokens.nextToken() != JsonTokens.END) {
            throw tokens.error("more than one document in the input");
        }
        return Variant.defined(value);
    }

    /** With {@code withoutNulls}, fields that are null are left out, and such elements become undefined. */
    public final void configure(boolean duplicateKeys, boolean withoutNulls) {
        allowDuplicateKeys = duplicateKeys;
        stripNulls = withoutNulls;
    }

    /** What {@link #nextValue} reads from, for a caller that steps through a longer text. */
    public final JsonTokens tokens() {
        return tokens;
    }

    /** The value that comes next among the tokens, valid until the next call. */
    public final Bytes nextValue() {
        out.clear();
        value();
        return out.view();
    }

    private void value() {
        switch (tokens.nextToken()) {
            case '{' -> object();
            case '[' -> array();
            case '"', '\'' -> out.addText(tokens.string());
            case JsonTokens.END -> throw tokens.error("incomplete value");
            default -> word(tokens.bareWord(), Variant.UNDEFINED);
        }
    }

    private void object() {
        tokens.skip('{');
        out.beginObject();
        while (!tokens.skip('}')) {
            Bytes key = tokens.key();
            int first = tokens.nextToken() | 0x20;
            if (first == 'n' || first == 'u') {
                Bytes word = tokens.bareWord();
                if (!stripNulls || !Bytes.equal(word, NULL)) {
                    out.addText(key);
                    // An object cannot hold SQL's NULL.
                    word(word, Variant.JSON_NULL);
                }
            } else {
                out.addText(key);
                value();
            }
            tokens.endField();
        }
        Bytes repeated = out.endObjectKeepingLast();
        if (repeated != null && !allowDuplicateKeys) {
            throw tokens.error("duplicate object attribute \"" + repeated.excerpt() + "\"");
        }
    }

    private void array() {
        tokens.skip('[');
        out.beginArray();
        if (!tokens.skip(']')) {
            do {
                if (tokens.nextToken() == ',' || tokens.nextToken() == ']') {
                    out.add(Variant.UNDEFINED);
                } else {
                    value();
                }
            } while (tokens.skip(','));
            if (!tokens.skip(']')) {
                throw tokens.error(tokens.nextToken() == JsonTokens.END ? "incomplete array value" : "missing comma");
            }
        }
        out.endArray();
    }

    private void word(Bytes word, Bytes undefined) {
        if (Bytes.equal(word, NULL)) {
            out.add(stripNulls ? undefined : Variant.JSON_NULL);
        } else if (Bytes.equal(word, TRUE) || Bytes.equal(word, FALSE)) {
            out.addBoolean(word.at(0) == 't');
        } else if (!number(word)) {
            keyword(word, undefined);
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
            out.addDouble(NumberInput.parseDouble(word.toString(), true));
        } else {
            throw tokens.error("garbage in the numeric literal: " + word.excerpt());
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
            default -> throw tokens.error("unknown keyword \"" + word.excerpt() + "\"");
        }
    }
}
