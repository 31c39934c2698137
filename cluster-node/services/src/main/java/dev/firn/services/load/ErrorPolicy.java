package dev.firn.services.load;

import dev.firn.engine.load.FileReport;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ON_ERROR: whether bad rows end the statement, and how many of them make a file be left out. */
record ErrorPolicy(boolean aborts, long limit, boolean inPercent) {
    static final ErrorPolicy ABORT = new ErrorPolicy(true, 1, false);
    private static final ErrorPolicy CONTINUE = new ErrorPolicy(false, 100, true);
    private static final Pattern SKIP_FILE = Pattern.compile("SKIP_FILE(?:_(\\d{1,9})(%)?)?");

    static Optional<ErrorPolicy> of(String word) {
        Matcher skip = SKIP_FILE.matcher(word);
        if (skip.matches()) {
            return Optional.of(new ErrorPolicy(
                    false, skip.group(1) == null ? 1 : Long.parseLong(skip.group(1)), skip.group(2) != null));
        }
        return Optional.ofNullable(word.equals("CONTINUE") ? CONTINUE : word.equals("ABORT_STATEMENT") ? ABORT : null);
    }

    /** A file that cannot be read to its end is always left out, so that it can be mended and loaded whole. */
    boolean skips(FileReport.Summary file) {
        long errors = file.errorCount();
        return file.unreadable()
                || (errors > 0 && (inPercent ? errors * 100 > limit * file.rowsParsed() : errors >= limit));
    }

    long limitFor(FileReport.Summary file) {
        return inPercent ? file.rowsParsed() * limit / 100 : limit;
    }
}
