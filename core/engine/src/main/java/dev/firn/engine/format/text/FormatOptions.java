package dev.firn.engine.format.text;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The options of a FILE_FORMAT clause, each read once so that those left over can be refused. */
public final class FormatOptions {
    private final Map<String, List<String>> unread;

    public FormatOptions(Map<String, List<String>> options) {
        unread = new TreeMap<>(options);
    }

    @Nullable
    List<String> list(String name) {
        return unread.remove(name);
    }

    @Nullable
    String text(String name) {
        List<String> values = list(name);
        if (values != null && values.size() != 1) {
            throw invalid(name, String.join(", ", values), "it takes one value");
        }
        return values == null ? null : values.getFirst();
    }

    public String text(String name, String fallback) {
        return Objects.requireNonNullElse(text(name), fallback);
    }

    /** Whether it was given, and has not been read yet. */
    public boolean has(String name) {
        return unread.containsKey(name);
    }

    /** One of the listed words, the first being the default. */
    public String word(String name, String... allowed) {
        String word = text(name, allowed[0]).toUpperCase(Locale.ROOT);
        if (!List.of(allowed).contains(word)) {
            throw invalid(name, word, "use " + String.join(" or ", allowed));
        }
        return word;
    }

    public boolean flag(String name, boolean fallback) {
        return (fallback ? word(name, "TRUE", "FALSE") : word(name, "FALSE", "TRUE")).equals("TRUE");
    }

    public OptionalInt count(String name) {
        String digits = text(name);
        if (digits != null && !digits.matches("\\d{1,9}")) {
            throw invalid(name, digits, "it takes a whole number");
        }
        return digits == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(digits));
    }

    /** Characters, which may be spelt as in {@code 0x1F} or {@code \t}; empty for NONE. */
    public static Bytes characters(String text) {
        if (text.matches("0[xX]\\p{XDigit}{2}")) {
            return Bytes.of(Character.toString(HexFormat.fromHexDigits(text.substring(2))));
        }
        return text.equalsIgnoreCase("NONE")
                ? Bytes.EMPTY
                : Bytes.of(text.matches("(\\\\[tnr])+") ? text.translateEscapes() : text);
    }

    public void refuseTheRest(String type) {
        if (!unread.isEmpty()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "Unsupported option for file format type " + type + ": " + String.join(", ", unread.keySet()));
        }
    }

    public static FirnException invalid(String name, Object value, String reason) {
        return ErrorCode.INVALID_VALUE.error("invalid value ['" + value + "'] for parameter '" + name + "': " + reason);
    }
}
