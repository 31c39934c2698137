package dev.firn.engine.load;

import dev.firn.columnar.value.Bytes;
import dev.firn.functions.session.Setting;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options for reading CSV. They mean what Snowflake's mean; left unset, they read an ordinary file rightly. */
public final class CsvFormat {
    public static final CsvFormat DEFAULT = of(Map.of());

    final CsvSyntax syntax;
    final boolean detectsCompression;
    final Charset encoding;
    final boolean skipByteOrderMark;
    final boolean replaceInvalidCharacters;
    final OptionalInt skipHeader;
    final boolean skipBlankLines;
    final boolean checkColumnCount;
    final boolean emptyFieldAsNull;
    /** Null when unset: then only an unquoted {@code \N} is NULL. */
    final @Nullable List<Bytes> nullIf;
    /** The formats of values that were given, under the session settings that they replace. */
    final Map<Setting, String> valueFormats = new EnumMap<>(Setting.class);

    private CsvFormat(FormatOptions options) {
        options.word("TYPE", "CSV");
        options.word("MULTI_LINE", "TRUE");
        options.word("PARSE_HEADER", "FALSE");
        syntax = CsvSyntax.of(options);
        detectsCompression = !options.word("COMPRESSION", "AUTO", "GZIP", "ZSTD", "BZ2", "NONE")
                .equals("NONE");
        encoding = charset(options.text("ENCODING", "UTF8"));
        skipByteOrderMark = options.flag("SKIP_BYTE_ORDER_MARK", true);
        replaceInvalidCharacters = options.flag("REPLACE_INVALID_CHARACTERS", false);
        skipHeader = options.count("SKIP_HEADER");
        skipBlankLines = options.flag("SKIP_BLANK_LINES", true);
        checkColumnCount = options.flag("ERROR_ON_COLUMN_COUNT_MISMATCH", true);
        emptyFieldAsNull = options.flag("EMPTY_FIELD_AS_NULL", true);
        List<String> nullTexts = options.list("NULL_IF");
        nullIf = nullTexts == null ? null : nullTexts.stream().map(Bytes::of).toList();
        for (String type : List.of("DATE", "TIME", "TIMESTAMP", "BINARY")) {
            String format = options.text(type + "_FORMAT");
            if (format != null) {
                valueFormats.put(Setting.valueOf(type + "_INPUT_FORMAT"), format);
            }
        }
        options.refuseTheRest();
    }

    /** Checks and reads options, given by upper-case name. Only NULL_IF has other than one value. */
    public static CsvFormat of(Map<String, List<String>> options) {
        return new CsvFormat(new FormatOptions(options));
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
