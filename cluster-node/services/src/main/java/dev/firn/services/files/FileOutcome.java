package dev.firn.services.files;

import dev.firn.engine.load.RowError;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one COPY made of one file: a row of its result, and of COPY_HISTORY.
 *
 * @param stage what stands before the file's path
 */
public record FileOutcome(
        String stage,
        String file,
        long size,
        Instant time,
        long rowsParsed,
        long rowsLoaded,
        long errorLimit,
        long errors,
        @Nullable Problem firstError) {

    /** An error, with its place if it has one. */
    public record Problem(
            String message,
            @Nullable Long line,
            @Nullable Integer character,
            @Nullable String column) {
        public static Problem of(RowError error) {
            RowError.Place place = error.place();
            return new Problem(
                    (error.problem() + " " + error.advice()).strip(),
                    place == null ? null : place.line(),
                    place == null ? null : place.character(),
                    error.column().isEmpty() ? null : error.column());
        }
    }

    public String status() {
        return errors == 0 ? "LOADED" : rowsLoaded > 0 ? "PARTIALLY_LOADED" : "LOAD_FAILED";
    }

    public boolean failed() {
        return errors > 0 && rowsLoaded == 0;
    }

    public <T> @Nullable T ofFirstError(Function<Problem, @Nullable T> part) {
        return firstError == null ? null : part.apply(firstError);
    }
}
