package dev.firn.engine.format.text;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.engine.load.InferredSchema;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.format.Ascii;
import dev.firn.functions.session.SessionSettings;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that a text can be loaded as without losing anything. */
public final class TypeGuesser {
    private static final Pattern FLOAT = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)[eE][-+]?\\d+|NaN|-?inf");
    private static final Pattern WITH_OFFSET =
            Pattern.compile(".*:\\d\\d(\\.\\d+)? ?(Z|UTC|GMT|[-+]\\d\\d(:?\\d\\d)?)");
    private static final int LONGEST_TEMPORAL = 50;

    private final TextOptions options;
    private final Map<TypeKind, FieldParser> parsers = new EnumMap<>(TypeKind.class);

    public TypeGuesser(TextOptions options, SessionSettings settings) {
        this.options = options;
        for (TypeKind kind : List.of(TypeKind.DATE, TypeKind.TIME, TypeKind.TIMESTAMP_NTZ, TypeKind.TIMESTAMP_TZ)) {
            parsers.put(kind, new FieldParser(Casts.widest(kind), options, false, settings));
        }
    }

    /** {@code mayBePlain} says whether it can be a number or a boolean, which a JSON string cannot. */
    public void include(Bytes padded, boolean mayBePlain, InferredSchema.Column column) {
        Bytes text = Ascii.trim(padded);
        if (column.type().kind() != TypeKind.VARCHAR && text.length() > 0 && !options.nullTexts.contains(text)) {
            DataType number = mayBePlain ? exactNumber(text) : null;
            column.include(number != null ? number : other(text, mayBePlain));
        }
    }

    /** A leading zero or plus sign marks a code, such as a postal code or a phone number, so that stays text. */
    private static @Nullable DataType exactNumber(Bytes text) {
        int start = text.at(0) == '-' ? 1 : 0;
        int point = text.length();
        for (int at = start; at < text.length(); at++) {
            if (text.at(at) == '.' && point == text.length()) {
                point = at;
            } else if (text.at(at) < '0' || text.at(at) > '9') {
                return null;
            }
        }
        int whole = point - start;
        int scale = Math.max(0, text.length() - point - 1);
        boolean isCode = whole > 1 && text.at(start) == '0';
        int digits = Math.max(1, whole) + scale;
        return whole + scale == 0 || isCode || digits > DataType.MAX_PRECISION ? null : DataType.number(digits, scale);
    }

    private DataType other(Bytes text, boolean mayBePlain) {
        if (text.length() > LONGEST_TEMPORAL) {
            return DataType.VARCHAR;
        }
        String word = text.toString();
        if (mayBePlain && (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false"))) {
            return DataType.BOOLEAN;
        } else if (!word.contains(":") && isDate(word, text)) {
            return DataType.DATE;
        } else if (word.contains(":")) {
            TypeKind stamp = WITH_OFFSET.matcher(word).matches() ? TypeKind.TIMESTAMP_TZ : TypeKind.TIMESTAMP_NTZ;
            return parses(stamp, text)
                    ? Casts.widest(stamp)
                    : parses(TypeKind.TIME, text) ? DataType.TIME : DataType.VARCHAR;
        }
        return mayBePlain && FLOAT.matcher(word).matches() ? DataType.FLOAT : DataType.VARCHAR;
    }

    /** Digits alone would be read as seconds since 1970. */
    private boolean isDate(String word, Bytes text) {
        return !word.strip().substring(word.isBlank() ? 0 : 1).chars().allMatch(Character::isDigit)
                && parses(TypeKind.DATE, text);
    }

    private boolean parses(TypeKind kind, Bytes text) {
        try {
            Objects.requireNonNull(parsers.get(kind)).parse(text);
            return true;
        } catch (FirnException _) {
            return false;
        }
    }
}
