package dev.firn.metadata.store;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.metadata.serial.StoredJson;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Ties an object store to its metadata store. With foreign metadata, or an old copy of its own, a node would take live
 * files for orphans.
 */
public final class StorePairing {
    private static final String KEY = "metadata-store.json";

    record Mark(String storeId, long commit) {}

    private StorePairing() {}

    /** Refuses stores that do not belong together. Otherwise notes in the object store the commit now reached. */
    public static void confirm(MetadataStore metadata, ObjectStore objects) {
        metadata.write(sql -> {
            Mark current = sql.first(
                            "SELECT store_id, last_commit FROM counter",
                            row -> new Mark(row.getString(1), row.getLong(2)))
                    .orElseThrow();
            Mark noted = objects.get(KEY)
                    .map(bytes -> StoredJson.read(new String(bytes, StandardCharsets.UTF_8), Mark.class))
                    .orElse(current.commit() == 0 ? current : new Mark("none", 0));
            if (!noted.storeId().equals(current.storeId())) {
                throw ErrorCode.STORAGE_FAILURE.error(
                        "The object store and the metadata store do not belong together: '%s' names metadata store %s, and this is %s."
                                .formatted(KEY, noted.storeId(), current.storeId()));
            }
            if (noted.commit() > current.commit()) {
                throw ErrorCode.STORAGE_FAILURE.error(
                        "The metadata store is an old copy: it ends at commit %d, and the object store has seen commit %d."
                                .formatted(current.commit(), noted.commit()));
            }
            objects.put(KEY, List.of(StoredJson.write(current).getBytes(StandardCharsets.UTF_8)));
            return current;
        });
    }
}
