package dev.firn.engine.format.text;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.session.Setting;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that CSV and JSON share. */
public final class TextOptions {
    final Compression compression;
    final Charset encoding;
    final boolean skipByteOrderMark;
    final boolean replaceInvalidCharacters;
    final boolean emptyFieldAsNull;
    final List<Bytes> nullTexts;
    /** NULL_IF was given, so it holds inside quotes too. */
    final boolean nullTextsGiven;
    /** The formats of values that were given, under the session settings that they replace. */
    final Map<Setting, String> valueFormats = new EnumMap<>(Setting.class);

    private final @Nullable String extension;

    public TextOptions(FormatOptions options, List<String> defaultNullTexts) {
        compression = Compression.valueOf(
                options.word("COMPRESSION", "AUTO", "GZIP", "ZSTD", "BZ2", "DEFLATE", "RAW_DEFLATE", "NONE"));
        encoding = charset(options.text("ENCODING", "UTF8"));
        skipByteOrderMark = options.flag("SKIP_BYTE_ORDER_MARK", true);
        replaceInvalidCharacters =
                options.flag("REPLACE_INVALID_CHARACTERS", options.flag("IGNORE_UTF8_ERRORS", false));
        emptyFieldAsNull = options.flag("EMPTY_FIELD_AS_NULL", true);
        extension = options.text("FILE_EXTENSION");
        List<String> given = options.list("NULL_IF");
        nullTextsGiven = given != null;
        nullTexts = (given == null ? defaultNullTexts : given)
                .stream().map(Bytes::of).toList();
        for (String type : List.of("DATE", "TIME", "TIMESTAMP", "BINARY")) {
            String format = options.text(type + "_FORMAT");
            if (format != null) {
                valueFormats.put(Setting.valueOf(type + "_INPUT_FORMAT"), format);
            }
        }
    }

    public List<Bytes> nullTexts() {
        return nullTexts;
    }

    public String extension(String ofFormat) {
        return extension == null ? ofFormat + compression.extension() : "." + extension.replaceFirst("^\\.", "");
    }

    /** The format that was given for values of that kind, other than AUTO. */
    public @Nullable String givenFormat(TypeKind kind) {
        String format = valueFormats.get(setting(kind));
        return "AUTO".equalsIgnoreCase(format) ? null : format;
    }

    static Setting setting(TypeKind kind) {
        return switch (kind) {
            case DATE -> Setting.DATE_INPUT_FORMAT;
            case TIME -> Setting.TIME_INPUT_FORMAT;
            case BINARY -> Setting.BINARY_INPUT_FORMAT;
            default -> Setting.TIMESTAMP_INPUT_FORMAT;
        };
    }

    /** The text if it is valid UTF-8; otherwise an error, or with the bad bytes replaced. */
    public Bytes validated(Bytes text) {
        if (Utf8.firstInvalid(text) < 0) {
            return text;
        }
        Bytes replaced = Bytes.of(text.toString());
        if (!replaceInvalidCharacters) {
            throw ErrorCode.BAD_FILE_FORMAT.error("Invalid UTF8 detected in string '" + replaced.excerpt() + "'");
        }
        return replaced;
    }

    /** Snowflake's names are the usual ones without punctuation, such as WINDOWS1252. */
    private static Charset charset(String name) {
        if (bare(name).equals("UTF8")) {
            return StandardCharsets.UTF_8;
        }
        return Charset.availableCharsets().values().stream()
                .filter(charset -> Stream.concat(Stream.of(charset.name()), charset.aliases().stream())
                        .anyMatch(alias -> bare(alias).equals(bare(name))))
                .findFirst()
                .orElseThrow(() -> FormatOptions.invalid("ENCODING", name, "there is no such character set"));
    }

    private static String bare(String name) {
        return name.replaceAll("[-_]", "").toUpperCase(Locale.ROOT);
    }
}
