package dev.firn.server.node;

import dev.firn.columnar.store.FolderStore;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.S3Store;
import dev.firn.metadata.store.JdbcStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the metadata and the files are kept. All nodes of a cluster name the same.
 *
 * @param metadata a JDBC URL for PostgreSQL, or the path of an SQLite file
 * @param storage {@code s3://bucket/prefix}, or a folder
 */
public record Stores(
        String metadata,
        @Nullable String metadataPassword,
        String storage,
        @Nullable URI s3Endpoint,
        @Nullable String s3Region) {
    public static Stores in(DataFolder folder) {
        return new Stores(folder.metadata().toString(), null, folder.objects().toString(), null, null);
    }

    public JdbcStore openMetadata() throws IOException {
        if (metadata.startsWith("jdbc:postgresql:")) {
            return JdbcStore.postgres(metadata, metadataPassword);
        } else if (metadata.startsWith("jdbc:") || metadata.contains("://")) {
            throw new IOException(
                    "--metadata takes jdbc:postgresql://HOST/DATABASE?user=USER, or the path of an SQLite file.");
        }
        return JdbcStore.sqlite(Path.of(metadata));
    }

    public ObjectStore openObjects() throws IOException {
        if (storage.startsWith("s3://")) {
            return S3Store.open(URI.create(storage), s3Endpoint, s3Region);
        } else if (storage.contains("://")) {
            throw new IOException("--storage takes s3://bucket/prefix, or a folder.");
        }
        return new FolderStore(Path.of(storage));
    }

    @Override
    public String toString() {
        return "Stores[" + storage + "]";
    }
}
