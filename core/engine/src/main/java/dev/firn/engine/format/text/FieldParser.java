package dev.firn.engine.format.text;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.JsonParser;
import dev.firn.functions.calendar.Zone;
import dev.firn.functions.cast.VariantUnwrapping;
import dev.firn.functions.cast.VariantWrapping;
import dev.firn.functions.format.DateTimeParser;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.format.ScalarText;
import dev.firn.functions.routine.VariantScratch;
import dev.firn.functions.session.SessionSettings;
import dev.firn.functions.session.Setting;
import dev.firn.functions.string.Substrings;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a field's text as a column's type, with the parsers that casts use. */
final class FieldParser {
    private static final Pattern DAY_OR_MONTH_FIRST = Pattern.compile("\\s*(0?[1-9]|1[0-2])/(0?[1-9]|1[0-2])/");
    /** As seconds since 1970 these would be absurd: they are a spreadsheet's day numbers, or digits run together. */
    private static final Pattern DOUBTFUL_COUNT = Pattern.compile("\\s*(\\d{1,8}|(19|20)\\d{12})\\s*");

    private final DataType type;
    private final boolean truncates;
    private final DateTimeParser clock;
    private final ScalarText.BinaryFormat binaryFormat;
    private final int centuryStart;
    private final Zone zone;
    private final boolean refusesGuesses;
    private final JsonParser json = new JsonParser();

    FieldParser(DataType type, TextOptions format, boolean truncates, SessionSettings settings) {
        this.type = type;
        this.truncates = truncates;
        Setting setting = TextOptions.setting(type.kind() == TypeKind.BINARY ? TypeKind.DATE : type.kind());
        String given = format.valueFormats.get(setting);
        String model = given == null || given.equalsIgnoreCase("AUTO") ? settings.get(setting) : given;
        clock = DateTimeParser.of(Bytes.of(model));
        refusesGuesses = given == null && model.equalsIgnoreCase("AUTO");
        binaryFormat = ScalarText.BinaryFormat.of(
                Bytes.of(format.valueFormats.getOrDefault(Setting.BINARY_INPUT_FORMAT, "HEX")));
        centuryStart = settings.number(Setting.TWO_DIGIT_CENTURY_START);
        zone = Zone.named(settings.get(Setting.TIMEZONE));
    }

    @Nullable
    Value parse(Bytes text) {
        int scale = type.scale();
        return switch (type.kind()) {
            case NULL -> null;
            case BOOLEAN -> ScalarText.parseBoolean(text) ? Int128.ONE : Int128.ZERO;
            case NUMBER -> NumberText.parse(text, type.precision(), scale);
            case FLOAT -> new Real(NumberText.parseReal(text));
            case VARCHAR ->
                truncates ? Substrings.left(text, type.precision()) : ScalarText.limit(text, type.precision());
            case BINARY -> ScalarText.parseBinary(text, binaryFormat, type.precision());
            case DATE -> Int128.of(parseDate(text));
            case TIME -> Int128.of(DateTimeParser.parseTime(text, clock, scale));
            case TIMESTAMP_NTZ -> DateTimeParser.parseWall(unambiguous(text), clock, centuryStart, scale);
            case TIMESTAMP_LTZ -> DateTimeParser.parseInstant(unambiguous(text), clock, centuryStart, scale, zone);
            case TIMESTAMP_TZ -> DateTimeParser.parseZoned(unambiguous(text), clock, centuryStart, scale, zone);
            case VARIANT, OBJECT, ARRAY -> variant(text);
        };
    }

    long parseDate(Bytes text) {
        return DateTimeParser.parseDate(unambiguous(text), clock, centuryStart);
    }

    private @Nullable Bytes variant(Bytes text) {
        Bytes value = json.parse(text, false);
        if (value == null || type.kind() == TypeKind.VARIANT) {
            return value;
        }
        return type.kind() == TypeKind.OBJECT
                ? VariantUnwrapping.toObject(value)
                : VariantWrapping.toArray(value, new VariantScratch());
    }

    private Bytes unambiguous(Bytes text) {
        boolean yearFirst = text.length() >= 8 && text.at(4) == '-';
        if (refusesGuesses && !yearFirst) {
            refuseGuess(text.excerpt());
        }
        return text;
    }

    private void refuseGuess(String text) {
        Matcher slashes = DAY_OR_MONTH_FIRST.matcher(text);
        boolean eitherOrder =
                slashes.lookingAt() && Integer.parseInt(slashes.group(1)) != Integer.parseInt(slashes.group(2));
        if (eitherOrder || DOUBTFUL_COUNT.matcher(text).matches()) {
            boolean isDate = type.kind() == TypeKind.DATE;
            throw (isDate ? ErrorCode.BAD_DATE : ErrorCode.BAD_TIMESTAMP)
                    .error((isDate ? "Date '" : "Timestamp '") + text + "' is ambiguous: "
                            + (eitherOrder
                                    ? "either the day or the month could come first"
                                    : "it may not be seconds since 1970"));
        }
    }
}
