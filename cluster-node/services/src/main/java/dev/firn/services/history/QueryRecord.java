package dev.firn.services.history;

import dev.firn.metadata.history.QueryRow;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.services.session.Place;
import dev.firn.warehouse.fragment.Work;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of query history.
 *
 * @param ended null while the statement runs
 */
public record QueryRecord(
        Submission submission,
        Progress progress,
        @Nullable Instant ended,
        @Nullable Failure failure) {
    /** What is known when a statement arrives. It belongs to the user's id, since a name can pass to a new user. */
    public record Submission(
            String queryId,
            String text,
            long sessionId,
            long userId,
            String user,
            String role,
            Place place,
            String tag,
            Instant started) {}

    /** What a running statement is doing. */
    public enum State {
        RUNNING,
        QUEUED,
        BLOCKED
    }

    /**
     * What a statement has done so far.
     *
     * @param warehouse null as long as it has needed none
     * @param activity a line about long work that the statement did not ask for
     */
    public record Progress(
            String type,
            State state,
            @Nullable String warehouse,
            @Nullable String warehouseSize,
            @Nullable String activity,
            long queuedNanos,
            long transactionId,
            long executionNanos,
            long blockedNanos,
            long partitionsTotal,
            Work work,
            long rowsProduced,
            RowCounts changed,
            long bytesWritten,
            List<TableFilter> filters) {}

    /** The error that ended a statement. */
    public record Failure(int code, String message) {}

    public static QueryRecord of(QueryRow row) {
        return StoredJson.read(row.details(), QueryRecord.class);
    }
}
