package dev.firn.metadata.commit;

import dev.firn.columnar.error.ErrorCode;

/** What became of a commit request. */
public sealed interface Outcome {
    record Committed(long commit) implements Outcome {}

    /** It broke a rule this time. Another copy of the request may yet succeed, until it is recorded as aborted. */
    record Refused(ErrorCode code, String message) implements Outcome {}

    /** It may have been committed, so its files may be live. */
    record InDoubt() implements Outcome {}
}
