package dev.firn.engine.format.csv;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.engine.format.text.FormatOptions;
import dev.firn.functions.string.Searching;

/**
 * How a CSV file's bytes divide into records and fields.
 *
 * @param fieldDelimiter empty when a record is one field
 * @param recordDelimiter a line feed also stands for CR LF
 * @param quote a byte, or {@link #NONE}, as are the two escapes
 */
record CsvSyntax(
        Bytes fieldDelimiter, Bytes recordDelimiter, int quote, int escape, int unenclosedEscape, boolean trimSpace) {
    static final int NONE = Integer.MIN_VALUE;
    private static final int MAX_DELIMITER_CHARACTERS = 20;
    private static final Bytes LINE_FEED = Bytes.of("\n");

    static CsvSyntax of(FormatOptions options) {
        Bytes field = delimiter(options, "FIELD_DELIMITER", ",");
        Bytes record = delimiter(options, "RECORD_DELIMITER", "\n");
        int quote = character(options, "FIELD_OPTIONALLY_ENCLOSED_BY", "\"");
        int escape = character(options, "ESCAPE", "NONE");
        if (record.length() == 0) {
            throw FormatOptions.invalid("RECORD_DELIMITER", "NONE", "records need a delimiter");
        } else if (field.length() > 0
                && (Searching.contains(field, record) || Searching.contains(record, field) || field.at(0) == quote)) {
            throw FormatOptions.invalid("FIELD_DELIMITER", field, "it overlaps the record delimiter or the quote");
        }
        return new CsvSyntax(
                field,
                record.equals(Bytes.of("\r\n")) ? LINE_FEED : record,
                quote,
                escape == quote ? NONE : escape,
                character(options, "ESCAPE_UNENCLOSED_FIELD", "NONE"),
                options.flag("TRIM_SPACE", false));
    }

    private static Bytes delimiter(FormatOptions options, String name, String fallback) {
        Bytes delimiter = FormatOptions.characters(options.text(name, fallback));
        if (Utf8.length(delimiter) > MAX_DELIMITER_CHARACTERS) {
            throw FormatOptions.invalid(name, delimiter.excerpt(), "it has more than 20 characters");
        }
        return delimiter;
    }

    private static int character(FormatOptions options, String name, String fallback) {
        Bytes character = FormatOptions.characters(options.text(name, fallback));
        if (character.length() > 1) {
            throw FormatOptions.invalid(name, character.excerpt(), "it takes one ASCII character, or NONE");
        }
        return character.length() == 0 ? NONE : character.at(0);
    }

    boolean endsRecordsWithLines() {
        return recordDelimiter.equals(LINE_FEED);
    }
}
