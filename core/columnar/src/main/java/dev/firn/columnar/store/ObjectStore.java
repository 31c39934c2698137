package dev.firn.columnar.store;

import java.util.List;
import java.util.Optional;

/**
 * Whole objects under keys such as {@code data/12/a7f3}. Any thread may call it. A failure is a {@code FirnException}
 * that names the key: {@code DAMAGED_FILE} when the object is missing or too short, otherwise {@code STORAGE_FAILURE}.
 */
public interface ObjectStore extends AutoCloseable {
    /** Stores the parts end to end, in place of any object of that key. It is atomic, and durable once it returns. */
    void put(String key, List<byte[]> parts);

    byte[] read(String key, long offset, int length);

    /** All of a small object, if it exists. */
    Optional<byte[]> get(String key);

    /** Does nothing when there is no such object. */
    void delete(String key);

    /** The objects whose keys start with the prefix, in no order. */
    List<StoredFile> list(String prefix);

    /** Whether a request takes long enough that scans should read ahead. */
    default boolean isRemote() {
        return false;
    }

    @Override
    default void close() {}
}
