package dev.firn.engine.load;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What has been found in one file. */
public final class FileReport {
    /** The most errors that are listed for a file. The rest are only counted. */
    private static final int MAX_LISTED = 10_000;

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

    public synchronized boolean isUnreadable() {
        return unreadable;
    }

    /** In the file's order. */
    public synchronized List<RowError> errors() {
        return errors.stream().sorted(Comparator.comparingLong(RowError::order)).toList();
    }
}
