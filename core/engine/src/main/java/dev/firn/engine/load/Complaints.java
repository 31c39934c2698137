package dev.firn.engine.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Says what is wrong with a file, where, and which option would mend it. */
record Complaints(String fileName, CsvSyntax syntax) {
    private static final int SAMPLE_BYTES = 1 << 16;
    /** A problem this early may be a title or a header. */
    static final int HEADING_LINES = 10;

    FirnException at(long line, ErrorCode code, String problem, String place, String advice) {
        return code.error(problem + "\n  File '" + fileName + "', line " + line + place
                + (advice.isEmpty() ? "" : "\n  " + advice.strip()));
    }

    FirnException ofFile(String problem, @Nullable Throwable cause) {
        String message = "File '" + fileName + "' " + problem;
        return cause == null
                ? ErrorCode.BAD_FILE_FORMAT.error(message)
                : ErrorCode.BAD_FILE_FORMAT.error(message, cause);
    }

    void checkBeginning(Bytes text) {
        String start = new String(text.array(), 0, Math.min(text.length(), SAMPLE_BYTES), StandardCharsets.ISO_8859_1);
        if (start.startsWith("PK\3\4") || start.startsWith("\u00D0\u00CF\u0011") || start.startsWith("PAR1\u0015")) {
            throw ofFile("is a workbook, a ZIP archive or Parquet. Save it as CSV.", null);
        } else if (start.startsWith("\u001F\u008B")) {
            throw ofFile("holds gzip data. Compress it only once, and leave COMPRESSION at AUTO.", null);
        } else if (start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF")) {
            throw ofFile("is not UTF-8. Set ENCODING = 'UTF16'.", null);
        } else if (start.matches("(?s)(?:[^\0]\0){3}.*|(?:\0[^\0]){3}.*")) {
            throw ofFile("is not UTF-8. Set ENCODING = 'UTF16" + (start.charAt(0) == 0 ? "BE" : "LE") + "'.", null);
        }
        int carriageReturn = start.indexOf('\r');
        boolean bare =
                carriageReturn >= 0 && carriageReturn + 1 < start.length() && start.charAt(carriageReturn + 1) != '\n';
        if (bare && syntax.endsRecordsWithLines() && isOutsideQuotesInFirstLine(start.substring(0, carriageReturn))) {
            throw ofFile("ends its lines with a carriage return alone. Set RECORD_DELIMITER = '\\r'.", null);
        }
    }

    private boolean isOutsideQuotesInFirstLine(String before) {
        return !before.contains("\n")
                && before.chars().filter(each -> each == syntax.quote()).count() % 2 == 0;
    }

    /** The record at the start of the text has no end. */
    FirnException unreadableRecord(long line, Bytes text, boolean malformed, boolean fileEnded) {
        String quotes = "If quotes are data in this file, set FIELD_OPTIONALLY_ENCLOSED_BY = NONE.";
        String place = ": " + firstLine(text).excerpt();
        if (malformed) {
            String advice = otherDelimiter(firstLine(text));
            if (advice.isEmpty()) {
                advice = "A quote inside quotes must be doubled, or follow the character that ESCAPE names. " + quotes;
            }
            return at(
                    line,
                    ErrorCode.BAD_FILE_FORMAT,
                    "Found another character instead of a delimiter after a closing quote",
                    place,
                    advice);
        } else if (fileEnded) {
            return at(
                    line,
                    ErrorCode.BAD_FILE_FORMAT,
                    "The file ends inside a field: its closing quote is missing",
                    place,
                    quotes);
        }
        return at(
                line,
                ErrorCode.LIMIT_EXCEEDED,
                "A record exceeds the limit of " + (ChunkCutter.MAX_RECORD_BYTES >> 20) + " MB",
                place,
                "Check RECORD_DELIMITER, and look for a quote that is never closed.");
    }

    FirnException wrongColumnCount(long line, Bytes record, int found, int expected) {
        Bytes text = firstLine(record);
        String advice = found < expected ? otherDelimiter(text) : "";
        if (advice.isEmpty()) {
            advice = headingAdvice(line)
                    + (found > expected ? " A value that holds the delimiter must be in quotes." : "")
                    + " To drop extra fields and leave missing ones NULL, set ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE.";
        }
        return at(
                line,
                ErrorCode.WRONG_FILE_COLUMN_COUNT,
                "Number of columns in file (" + found + ") does not match that of the corresponding table (" + expected
                        + ")",
                ": " + text.excerpt(),
                advice);
    }

    static String headingAdvice(long line) {
        return line <= HEADING_LINES
                ? "If this line is a title or a header, set SKIP_HEADER = " + line + " or more."
                : "";
    }

    private String otherDelimiter(Bytes line) {
        int most = syntax.fieldDelimiter().length() == 1
                ? count(line, syntax.fieldDelimiter().at(0))
                : 0;
        String advice = "";
        for (byte candidate : new byte[] {';', '\t', '|', ','}) {
            if (count(line, candidate) > most) {
                most = count(line, candidate);
                String spelt = candidate == '\t' ? "\\t" : Character.toString(candidate);
                advice = "If '" + spelt + "' separates the fields, set FIELD_DELIMITER = '" + spelt + "'.";
            }
        }
        return advice;
    }

    private static int count(Bytes text, byte wanted) {
        return ByteSearch.count(text.array(), text.offset(), text.end(), wanted);
    }

    private Bytes firstLine(Bytes text) {
        int end = ByteSearch.indexOf(text, syntax.recordDelimiter(), 0);
        return text.slice(0, end < 0 ? text.length() : end);
    }
}
