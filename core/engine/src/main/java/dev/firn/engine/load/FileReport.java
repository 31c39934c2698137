package dev.firn.engine.load;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has been found in one file. */
public final class FileReport {
    /** The most errors that are listed for a file. The rest are only counted. */
    private static final int MAX_LISTED = 10_000;

    /** What there is to say of a file once it has been read. */
    public record Summary(
            long rowsParsed,
            long errorCount,
            boolean unreadable,
            @Nullable RowError firstError) {}

    private final List<RowError> errors = new ArrayList<>();
    private long rowsParsed;
    private long badRows;
    private boolean unreadable;

    synchronized void addRows(int parsed, int bad) {
        rowsParsed += parsed;
        badRows += bad;
    }

    synchronized void add(RowError error, boolean listsAll) {
        unreadable |= error.place() == null;
        if (errors.isEmpty() || (listsAll && errors.size() < MAX_LISTED)) {
            errors.add(error);
        } else if (error.order() < errors.getFirst().order()) {
            errors.set(0, error);
        }
    }

    public synchronized long rowsParsed() {
        return rowsParsed;
    }

    /** Bad rows, and one more if the file could not be read to its end. */
    public synchronized long errorCount() {
        return badRows + (unreadable ? 1 : 0);
    }

    /** In the file's order. */
    public synchronized List<RowError> errors() {
        return errors.stream().sorted(Comparator.comparingLong(RowError::order)).toList();
    }

    public synchronized Summary summary() {
        return new Summary(rowsParsed, errorCount(), unreadable, errors.isEmpty() ? null : errors().getFirst());
    }
}
