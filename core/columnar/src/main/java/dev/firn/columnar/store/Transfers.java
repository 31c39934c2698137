package dev.firn.columnar.store;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** What readers of any object store share. */
public final class Transfers {
    private Transfers() {}

    /** The result of a read that runs on another thread, or its error. */
    public static <T> T await(Future<T> read) {
        try {
            return read.get();
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof FirnException known
                    ? known
                    : ErrorCode.INTERNAL.error("Internal error: " + failure, failure);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("A read from the object store was interrupted.", interruption);
        }
    }

    static FirnException missing(String key) {
        return ErrorCode.DAMAGED_FILE.error("File '" + key + "' is missing from the object store.");
    }

    static FirnException tooShort(String key) {
        return ErrorCode.DAMAGED_FILE.error("File '" + key + "' is damaged: it ends too soon.");
    }
}
