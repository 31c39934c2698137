package dev.firn.metadata.accounting;

import static dev.firn.metadata.version.PartitionEntry.NOT_YET;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.store.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file, and each table that has used it.
 *
 * @param needs oldest table first. That one wrote the file, since a clone is younger than its source
 */
record FileNeeds(long bytes, List<Need> needs) {
    /** A table needs the file before that time, in microseconds, and may give it a Fail-safe period. */
    record Need(CatalogObject table, long until, boolean failsafe) {
        /** Whether the table is live and its current version uses the file. */
        boolean isActive() {
            return until == NOT_YET;
        }
    }

    /** Goes through every file that a commit has named. */
    static void forEach(Sql sql, Catalog catalog, Consumer<FileNeeds> action) {
        var reader = new Object() {
            String key = "";

            @Nullable
            FileNeeds file;

            void finishFile() {
                if (file != null) {
                    action.accept(file);
                }
            }
        };
        sql.forEach("""
                SELECT file_key, bytes, table_id, MAX(needed_until), MAX(failsafe)
                FROM (
                    SELECT file_key, table_id, needed_until, failsafe FROM table_partitions JOIN partition_files USING (version_id)
                    UNION ALL SELECT * FROM past_needs
                ) needs JOIN files USING (file_key)
                GROUP BY file_key, table_id, bytes ORDER BY file_key, table_id""", row -> {
            String key = row.getString(1);
            if (reader.file == null || !key.equals(reader.key)) {
                reader.finishFile();
                reader.key = key;
                reader.file = new FileNeeds(row.getLong(2), new ArrayList<>());
            }
            reader.file.needs.add(new Need(catalog.get(row.getLong(3)), row.getLong(4), row.getInt(5) == 1));
        });
        reader.finishFile();
    }

    /** When a dropped owner can no longer be undropped, the file passes to the oldest table that still needs it. */
    Need owner(Instant now) {
        Need owner = needs.getFirst();
        for (Need heir : needs) {
            CatalogObject.Drop drop = owner.table().drop();
            if (drop != null
                    && !owner.table().isReachableAt(now)
                    && heir.until() > Sql.micros(drop.restorableUntil())) {
                owner = heir;
            }
        }
        return owner;
    }

    /** When the file can be purged, if no table needs it from that time on. */
    long purgeTime(long lastNeed) {
        boolean failsafe = needs.stream().anyMatch(Need::failsafe);
        return failsafe ? lastNeed + TimeUnit.MICROSECONDS.convert(Retention.FAILSAFE) : lastNeed;
    }

    long lastNeed() {
        return needs.stream().mapToLong(Need::until).max().orElseThrow();
    }
}
