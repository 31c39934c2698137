package dev.firn.metadata.store;

import java.util.function.Function;

/**
 * Runs work against the metadata database. Any call may throw {@link StoreException}, and a write that does may still
 * have been committed, so every write must be harmless when repeated.
 */
public interface MetadataStore extends AutoCloseable {
    /** Runs statements that only read. Each sees what was committed before it began. */
    <T> T read(Function<Sql, T> work);

    /**
     * Runs one transaction that first locks the counter row, so that writes take turns across the whole cluster. It is
     * durable on return, and undone if the work throws.
     */
    <T> T write(Function<Sql, T> work);

    @Override
    void close();
}
