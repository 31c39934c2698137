package dev.firn.metadata.store;

import dev.firn.columnar.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;

/** Tries each failed call again a few times, and then raises an error for the user. */
public final class RetryingStore implements MetadataStore {
    private static final int ATTEMPTS = 4;

    private final MetadataStore store;
    private final Duration firstPause;

    public RetryingStore(MetadataStore store, Duration firstPause) {
        this.store = store;
        this.firstPause = firstPause;
    }

    @Override
    public <T> T read(Function<Sql, T> work) {
        return retry(() -> store.read(work));
    }

    @Override
    public <T> T write(Function<Sql, T> work) {
        return retry(() -> store.write(work));
    }

    private <T> T retry(Supplier<T> call) {
        for (int attempt = 1; ; attempt++) {
            try {
                return uninterrupted(call);
            } catch (StoreException e) {
                if (attempt == ATTEMPTS) {
                    throw ErrorCode.STORAGE_FAILURE.error(String.valueOf(e.getMessage()), e);
                }
                LockSupport.parkNanos(firstPause.toNanos() * attempt * attempt);
            }
        }
    }

    /** A cancelled statement must still be able to release its locks and learn its commit's fate. */
    private static <T> T uninterrupted(Supplier<T> call) {
        boolean interrupted = Thread.interrupted();
        try {
            return call.get();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        store.close();
    }
}
