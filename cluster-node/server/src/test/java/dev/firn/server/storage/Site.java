package dev.firn.server.storage;

import dev.firn.columnar.store.FolderStore;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.store.StoreException;
import dev.firn.server.support.BareNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Real stores and a clock for a node, all of which a test can interfere with. */
final class Site implements AutoCloseable {
    private static final int WORKERS = 4;

    final JdbcStore metadata;
    final ObjectStore objects;
    private final Path folder;
    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
    final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);

    /** Runs whenever a partition file has been written, or is about to be deleted. */
    volatile Runnable atFile = () -> {};

    private volatile Thread cutOff;
    private volatile boolean appliesWrites;
    private volatile int failuresLeft;

    Site(Path folder) throws IOException {
        this.folder = folder;
        metadata = JdbcStore.sqlite(folder.resolve("metadata.db"));
        objects = new FolderStore(folder.resolve("objects"));
    }

    BareNode start() throws IOException {
        return new BareNode(folder.resolve("scratch"), new UnreliableMetadata(), new WatchedObjects(), clock, WORKERS);
    }

    /** A running node would have renewed its lease meanwhile. */
    void pass(Duration time) {
        Instant later = now.plus(time);
        metadata.write(sql ->
                sql.update("UPDATE leases SET expires_at = ? WHERE state = 'HELD'", later.plus(NodeLease.LIFETIME)));
        now = later;
    }

    /** That thread's next writes fail: either before they reach the store, or with only the reply lost. */
    void failWrites(Thread thread, int count, boolean applied) {
        cutOff = thread;
        appliesWrites = applied;
        failuresLeft = count;
    }

    @Override
    public void close() {
        metadata.close();
    }

    private final class UnreliableMetadata implements MetadataStore {
        @Override
        public <T> T read(Function<Sql, T> work) {
            return metadata.read(work);
        }

        @Override
        public <T> T write(Function<Sql, T> work) {
            if (!Thread.currentThread().equals(cutOff) || failuresLeft == 0) {
                return metadata.write(work);
            }
            failuresLeft--;
            if (appliesWrites) {
                metadata.write(work);
            }
            throw new StoreException("injected", null);
        }

        @Override
        public void close() {}
    }

    private final class WatchedObjects implements ObjectStore {
        @Override
        public void put(String key, List<byte[]> parts) {
            objects.put(key, parts);
            if (key.startsWith(NodeLease.FILES)) {
                atFile.run();
            }
        }

        @Override
        public void delete(String key) {
            atFile.run();
            objects.delete(key);
        }

        @Override
        public byte[] read(String key, long offset, int length) {
            return objects.read(key, offset, length);
        }

        @Override
        public Optional<byte[]> get(String key) {
            return objects.get(key);
        }

        @Override
        public List<StoredFile> list(String prefix) {
            return objects.list(prefix);
        }
    }
}
