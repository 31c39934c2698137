package dev.firn.engine.format.csv;

import dev.firn.engine.load.RowError;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Guesses which option would mend a record that does not fit. */
final class CsvAdvice {
    static final String QUOTES_AS_DATA = "If quotes are data in this file, set FIELD_OPTIONALLY_ENCLOSED_BY = NONE.";
    /** A problem this early may be a title or a header. */
    static final int HEADING_LINES = 10;

    private CsvAdvice() {}

    static String forStrayQuote(String record, CsvSyntax syntax) {
        return otherDelimiter(record, syntax)
                .orElse("A quote inside quotes must be doubled, or follow the character that ESCAPE names. "
                        + QUOTES_AS_DATA);
    }

    static String forColumnCount(RowError.Place place, boolean tooMany, CsvSyntax syntax) {
        return otherDelimiter(place.record(), syntax)
                .orElse(
                        forHeading(place.line())
                                + (tooMany ? "A value that holds the delimiter must be in quotes. " : "")
                                + "To drop extra fields and leave missing ones NULL, set ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE.");
    }

    static String forHeading(long line) {
        return line <= HEADING_LINES
                ? "If this line is a title or a header, set SKIP_HEADER = " + line + " or more. "
                : "";
    }

    private static Optional<String> otherDelimiter(String record, CsvSyntax syntax) {
        return Stream.of(";", "\t", "|", ",")
                .filter(candidate -> count(record, candidate)
                        > count(record, syntax.fieldDelimiter().toString()))
                .max(Comparator.comparingInt(candidate -> count(record, candidate)))
                .map(candidate -> candidate.replace("\t", "\\t"))
                .map(spelt -> "If '" + spelt + "' separates the fields, set FIELD_DELIMITER = '" + spelt + "'.");
    }

    private static int count(String text, String part) {
        return (text.length() - text.replace(part, "").length()) / Math.max(1, part.length());
    }
}
