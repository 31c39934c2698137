package dev.firn.metadata.store;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.store.ObjectStore;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Ties an object store to its metadata store. With foreign metadata, or an old copy of its own, a node would take live
 * files for orphans. A mark is an empty object whose key says it all, so that no node can overwrite a later one.
 */
public final class StorePairing {
    private static final String PREFIX = "metadata-store/";
    private static final Pattern KEY = Pattern.compile(PREFIX + "([0-9a-f-]+)_([0-9]+)");

    private record Mark(String storeId, long commit) {
        String key() {
            return PREFIX + storeId + "_" + commit;
        }
    }

    private StorePairing() {}

    /** Refuses stores that do not belong together. Otherwise notes in the object store the commit now reached. */
    public static void confirm(MetadataStore metadata, ObjectStore objects) {
        List<Mark> marks = marks(objects);
        Mark current = metadata.read(sql -> sql.first(
                        "SELECT store_id, last_commit FROM counter", row -> new Mark(row.getString(1), row.getLong(2))))
                .orElseThrow();
        // Another node may have made the first mark and the first commit since the listing.
        if (marks.isEmpty() && current.commit() > 0 && marks(objects).isEmpty()) {
            throw ErrorCode.STORAGE_FAILURE.error(
                    "The object store and the metadata store do not belong together: the metadata store is in use, and the object store is new.");
        }
        for (Mark noted : marks) {
            if (!noted.storeId().equals(current.storeId())) {
                throw ErrorCode.STORAGE_FAILURE.error(
                        "The object store and the metadata store do not belong together: the object store names metadata store %s, and this is %s."
                                .formatted(noted.storeId(), current.storeId()));
            }
            if (noted.commit() > current.commit()) {
                throw ErrorCode.STORAGE_FAILURE.error(
                        "The metadata store is an old copy: it ends at commit %d, and the object store has seen commit %d."
                                .formatted(current.commit(), noted.commit()));
            }
        }
        if (!marks.contains(current)) {
            objects.put(current.key(), List.of(new byte[0]));
            marks.forEach(earlier -> objects.delete(earlier.key()));
        }
    }

    private static List<Mark> marks(ObjectStore objects) {
        return objects.list(PREFIX).stream()
                .map(file -> KEY.matcher(file.key()))
                .filter(Matcher::matches)
                .map(key -> new Mark(key.group(1), Long.parseLong(key.group(2))))
                .toList();
    }
}
