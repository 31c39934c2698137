package dev.firn.engine.scan;

import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.Directory.ColumnChunks;
import dev.firn.columnar.partition.Directory.Extent;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.engine.cache.ChunkCache;
import dev.firn.engine.cache.Storage;
import java.util.Objects;

/** Where one chunk lies. The file has that column. */
record StoredChunk(Directory directory, int field, int block) {
    ColumnChunks column() {
        return Objects.requireNonNull(directory.column(field));
    }

    Extent extent() {
        return column().chunks().get(block);
    }

    Bounds bounds() {
        return column().bounds().get(block);
    }

    Rows allRows() {
        return Rows.range(0, directory.rows(block));
    }

    ChunkCache.Key key(Storage storage) {
        return storage.key(directory.file().key(), field, block);
    }

    /** Its packed form. */
    byte[] fetch(ObjectStore store) {
        return directory.fetch(store, extent());
    }
}
