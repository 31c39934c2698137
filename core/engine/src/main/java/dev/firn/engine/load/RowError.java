package dev.firn.engine.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a row, or with a whole file.
 *
 * @param column as in {@code 2 (NAME)}, or empty
 * @param advice the option that may mend it, or empty
 */
public record RowError(
        ErrorCode code,
        String problem,
        String file,
        @Nullable Place place,
        String column,
        String advice) {
    /** How much of a bad record is kept. */
    static final int RECORD_BYTES = 1000;

    /** A line, or a row where the format has no lines. Both count from 1. */
    public record Place(String unit, long line, int character, String record) {}

    static RowError ofFile(String file, FirnException failure) {
        return new RowError(failure.code(), failure.getMessage(), file, null, "", "");
    }

    /** An error of the file as a whole ends it, so it comes last. */
    long order() {
        return place == null ? Long.MAX_VALUE : place.line();
    }

    public FirnException toException() {
        if (place == null) {
            return code.error(problem);
        }
        String what = column.isEmpty() ? ": " + Bytes.of(place.record()).excerpt() : ", column " + column;
        return code.error(problem + "\n  File '" + file + "', " + place.unit() + " " + place.line() + what
                + (advice.isBlank() ? "" : "\n  " + advice.strip()));
    }
}
