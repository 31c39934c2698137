package dev.firn.functions.format;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** Booleans and binary values as text, and the length limits of strings. */
public final class ScalarText {
    private static final Bytes TRUE = Bytes.of("true");
    private static final Bytes FALSE = Bytes.of("false");
    private static final String[] TRUE_WORDS = {"true", "t", "yes", "y", "on", "1"};
    private static final String[] FALSE_WORDS = {"false", "f", "no", "n", "off", "0"};

    private ScalarText() {}

    public static boolean parseBoolean(Bytes text) {
        Bytes word = Ascii.trim(text);
        for (int index = 0; index < TRUE_WORDS.length; index++) {
            if (isWord(word, TRUE_WORDS[index])) {
                return true;
            } else if (isWord(word, FALSE_WORDS[index])) {
                return false;
            }
        }
        throw ErrorCode.BAD_BOOLEAN.error("Boolean value '" + Ascii.excerpt(text) + "' is not recognized");
    }

    private static boolean isWord(Bytes text, String word) {
        return text.length() == word.length() && Ascii.hasWord(text, 0, word, word.length());
    }

    @NeverFails
    @Monotonic
    public static Bytes formatBoolean(boolean value) {
        return value ? TRUE : FALSE;
    }

    /** How a binary value is spelt. */
    public enum BinaryFormat {
        HEX,
        BASE64,
        UTF8;

        public static BinaryFormat of(Bytes name) {
            try {
                return valueOf(name.toString().toUpperCase(Locale.ROOT).replace("UTF-8", "UTF8"));
            } catch (IllegalArgumentException e) {
                throw ErrorCode.BAD_ARGUMENT.error(
                        "Invalid binary format '" + name + "': must be HEX, BASE64 or UTF-8", e);
            }
        }
    }

    public static Bytes parseBinary(Bytes text, BinaryFormat format, int maxLength) {
        try {
            Bytes value = switch (format) {
                case HEX -> Bytes.of(HexFormat.of().parseHex(text.toString()));
                case BASE64 -> Bytes.of(Base64.getDecoder().decode(text.toArray()));
                case UTF8 -> text;
            };
            return limitBinary(value, maxLength);
        } catch (IllegalArgumentException e) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "The following string is not a legal " + format + "-encoded value: '" + Ascii.excerpt(text) + "'",
                    e);
        }
    }

    public static Bytes formatBinary(Bytes value, BinaryFormat format) {
        return switch (format) {
            case HEX -> Bytes.of(HexFormat.of().withUpperCase().formatHex(value.array(), value.offset(), value.end()));
            case BASE64 -> Bytes.of(Base64.getEncoder().encode(value.toArray()));
            case UTF8 -> {
                if (!Bytes.of(value.toString()).equals(value)) {
                    throw ErrorCode.BAD_ARGUMENT.error("Invalid UTF8 detected while decoding '"
                            + Ascii.excerpt(formatBinary(value, BinaryFormat.HEX)) + "'");
                }
                yield value;
            }
        };
    }

    public static Bytes limitBinary(Bytes value, int maxLength) {
        if (value.length() > maxLength) {
            throw tooLong("Binary value", formatBinary(value, BinaryFormat.HEX));
        }
        return value;
    }

    /** The text itself, or an error if it has more characters than that. */
    public static Bytes limit(Bytes text, int maxCharacters) {
        if (text.length() > maxCharacters) {
            int characters = 0;
            for (int index = 0; index < text.length(); index++) {
                characters += (text.at(index) & 0xC0) == 0x80 ? 0 : 1;
            }
            if (characters > maxCharacters) {
                throw tooLong("String", text);
            }
        }
        return text;
    }

    public static Bounds limitRange(Bounds text, Bounds maxCharacters) {
        return text;
    }

    private static FirnException tooLong(String what, Bytes text) {
        return ErrorCode.STRING_TOO_LONG.error(
                what + " '" + Ascii.excerpt(text) + "' is too long and would be truncated");
    }
}
