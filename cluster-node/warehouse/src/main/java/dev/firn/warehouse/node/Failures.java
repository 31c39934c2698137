package dev.firn.warehouse.node;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns whatever ended a statement into an error for its user. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    public static FirnException forUser(Throwable failure) {
        return switch (failure) {
            case FirnException known when known.code() != ErrorCode.INTERNAL -> known;
            case FirnException wrapped
            when wrapped.getCause() instanceof StackOverflowError overflow -> forUser(overflow);
            case OutOfMemoryError _ ->
                ErrorCode.OUT_OF_MEMORY.error("The statement does not fit in the node's memory.");
            case StackOverflowError _ -> ErrorCode.LIMIT_EXCEEDED.error("The statement is nested too deeply.");
            default -> {
                LOG.error("A statement met a fault in Firn", failure);
                yield failure instanceof FirnException known
                        ? known
                        : ErrorCode.INTERNAL.error("Internal error: " + failure, failure);
            }
        };
    }
}
