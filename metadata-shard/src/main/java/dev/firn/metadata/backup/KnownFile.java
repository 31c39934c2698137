package dev.firn.metadata.backup;

import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.MaskFile;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.store.Sql;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A file that the metadata store lists.
 *
 * @param condemned whether no partition version names it any more, so that it may be deleted at any time
 */
record KnownFile(StoredFile file, boolean condemned, byte[] statistics) {
    static List<KnownFile> all(Sql sql) {
        return sql.list(
                "SELECT file_key, bytes, due_at, statistics FROM files ORDER BY file_key",
                row -> new KnownFile(
                        new StoredFile(row.getString(1), row.getLong(2)), row.getObject(3) != null, row.getBytes(4)));
    }

    /** Reads all of it and checks every checksum. The error names the file. */
    void check(ObjectStore objects) {
        List<ColumnStats> columns = FileStats.fromBytes(statistics).columns();
        if (columns.isEmpty()) {
            MaskFile.read(objects, file);
            return;
        }
        Directory directory = Directory.read(objects, file);
        columns.stream()
                .map(column -> directory.column(column.field()))
                .filter(Objects::nonNull)
                .flatMap(chunks -> Stream.concat(Stream.of(chunks.dictionary()), chunks.chunks().stream()))
                .filter(extent -> extent.length() > 0)
                .forEach(extent -> directory.fetch(objects, extent));
    }
}
