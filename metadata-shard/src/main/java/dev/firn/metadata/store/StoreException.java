package dev.firn.metadata.store;

import org.jspecify.annotations.Nullable;

/** The metadata store did not answer, or did not finish. Whether a write took effect is unknown. */
public final class StoreException extends RuntimeException {
    public StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
