package dev.firn.metadata.backup;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.store.FolderStore;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Pause;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.RetryingStore;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.store.StorePairing;
import dev.firn.metadata.version.CatalogCache;
import dev.firn.metadata.version.Head;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder with a copy of the metadata at one commit, and of every file that it names. Another backup into the same
 * folder copies only new files, and replaces the earlier one only when it is complete.
 */
public final class Backup {
    private static final String STAGES = "stage/";
    /** A stage's small objects can be overwritten with as many bytes. Its large ones never are. */
    private static final long ALWAYS_COPIED_BYTES = 64 << 10;

    /** The commit that a backup holds, how many files that takes, and how much had to be copied. */
    public record Summary(long commit, long files, long copiedFiles, long copiedBytes) {}

    private record Identity(String storeId, long commit) {
        static Identity of(Sql sql) {
            return sql.first(
                            "SELECT store_id, last_commit FROM counter",
                            row -> new Identity(row.getString(1), row.getLong(2)))
                    .orElseThrow();
        }
    }

    private final Path folder;
    private final Path metadataFile;
    private final ObjectStore copies;

    public Backup(Path folder) {
        this.folder = folder;
        this.metadataFile = folder.resolve("backup.db");
        this.copies = new FolderStore(folder.resolve("objects"));
    }

    public Summary take(MetadataStore metadata, ObjectStore objects, Clock clock) throws IOException {
        MetadataStore store = new RetryingStore(metadata, Duration.ofMillis(100));
        StorePairing.confirm(store, objects);
        try (FileChannel lock = claim(store.read(Identity::of).storeId());
                PurgeHold hold = new PurgeHold(store, clock, "backup")) {
            requireAlone(lock.tryLock());
            Path draft = folder.resolve("draft.db");
            for (String suffix : List.of("", "-wal", "-shm")) {
                Files.deleteIfExists(Path.of(draft + suffix));
            }
            long commit;
            List<KnownFile> files;
            try (JdbcStore copy = JdbcStore.sqlite(draft)) {
                List<String> tables = copy.read(Backup::tables);
                commit = store.read(from -> {
                    from.holdStill();
                    return copy.write(to -> copyRows(from, to, tables));
                });
                files = copy.read(KnownFile::all);
            }
            Map<String, Long> stale = sizes(copies);
            Summary summary = copyFiles(commit, files, objects, copies, stale);
            hold.requireUnbroken(store);
            Files.move(draft, metadataFile, StandardCopyOption.ATOMIC_MOVE);
            try (FileChannel directory = FileChannel.open(folder)) {
                directory.force(true);
            }
            stale.keySet().forEach(copies::delete);
            return summary;
        }
    }

    /** Fills stores that have never been used. They keep their own identity, so they are never mixed with the first. */
    public Summary restore(MetadataStore metadata, ObjectStore objects) throws IOException {
        requireComplete();
        if (metadata.read(Identity::of).commit() > 0) {
            throw ErrorCode.BAD_ARGUMENT.error("The metadata store is in use. A backup is restored into an empty one.");
        }
        StorePairing.confirm(metadata, objects);
        try (FileChannel lock = FileChannel.open(identityFile(), StandardOpenOption.READ);
                JdbcStore copy = JdbcStore.sqlite(metadataFile)) {
            requireAlone(lock.tryLock(0, Long.MAX_VALUE, true));
            Summary summary = copyFiles(
                    copy.read(Identity::of).commit(), copy.read(KnownFile::all), copies, objects, new HashMap<>());
            copy.read(from -> metadata.write(to -> {
                copyRows(from, to, tables(from));
                return pauseMaintenance(to);
            }));
            StorePairing.confirm(metadata, objects);
            return summary;
        }
    }

    /** An old backup's history may be past its time, and its expiries due. They must not go before anyone has looked. */
    private static long pauseMaintenance(Sql sql) {
        Head head = Head.read(sql);
        CatalogDraft draft =
                new CatalogDraft(new CatalogCache().at(sql, head), head.time(), Catalog.NO_SESSION, 0, () -> 0);
        CatalogObject account = draft.setProperty(Catalog.ACCOUNT_ID, Pause.PROPERTY, "true");
        sql.update(
                "INSERT INTO catalog_objects VALUES (?, ?, ?)",
                head.commit() + 1,
                account.id(),
                StoredJson.write(account));
        new Head(head.commit() + 1, head.time(), head.lastId()).write(sql);
        return head.commit() + 1;
    }

    public void requireComplete() {
        if (!Files.isRegularFile(metadataFile) || !Files.isRegularFile(identityFile())) {
            throw ErrorCode.BAD_ARGUMENT.error(folder + " holds no finished backup.");
        }
    }

    /** Makes the folder, or checks that it is for this store: another's files could have the same keys. */
    private FileChannel claim(String storeId) throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        if (!Files.exists(identityFile())) {
            try (Stream<Path> entries = Files.list(folder)) {
                if (entries.anyMatch(entry -> !entry.endsWith("lost+found"))) {
                    throw ErrorCode.BAD_ARGUMENT.error(folder + " is not empty, and holds no backup.");
                }
            }
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            Files.writeString(identityFile(), storeId, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        }
        if (!Files.readString(identityFile()).equals(storeId)) {
            throw ErrorCode.BAD_ARGUMENT.error(folder + " holds a backup of another Firn. Choose an empty folder.");
        }
        return FileChannel.open(identityFile(), StandardOpenOption.WRITE);
    }

    private Path identityFile() {
        return folder.resolve("backup-of");
    }

    private void requireAlone(@Nullable FileLock lock) {
        if (lock == null) {
            throw ErrorCode.BAD_ARGUMENT.error("Another backup or restore is using " + folder + ".");
        }
    }

    private static List<String> tables(Sql sqlite) {
        return sqlite.list(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'counter'", row -> row.getString(1));
    }

    /** Gives the commit that it copied. The nodes of the copy count as stopped, so their leftovers get cleaned up. */
    private static long copyRows(Sql from, Sql to, List<String> tables) {
        for (String table : tables) {
            to.update("DELETE FROM " + table);
            from.forEach("SELECT * FROM " + table, row -> {
                Object[] values = new Object[row.getMetaData().getColumnCount()];
                for (int column = 0; column < values.length; column++) {
                    values[column] = row.getObject(column + 1);
                }
                to.insertLater("INSERT INTO " + table + " VALUES (" + "?, ".repeat(values.length - 1) + "?)", values);
            });
        }
        to.update("UPDATE leases SET state = 'REVOKED' WHERE state = 'HELD'");
        to.update(
                "UPDATE counter SET last_lease = ?",
                from.number("SELECT last_lease FROM counter").orElseThrow());
        Head head = Head.read(from);
        head.write(to);
        return head.commit();
    }

    /** Takes each file that is wanted out of {@code present}, which lists what the target holds already. */
    private static Summary copyFiles(
            long commit, List<KnownFile> files, ObjectStore from, ObjectStore to, Map<String, Long> present) {
        List<Long> copied = new ArrayList<>();
        for (KnownFile known : files) {
            StoredFile file = known.file();
            if (!Objects.equals(present.remove(file.key()), file.bytes())) {
                Optional<Long> bytes = copy(file.key(), from, to);
                bytes.ifPresent(copied::add);
                if (!known.condemned()) {
                    checkCopy(known, to);
                }
            }
        }
        List<StoredFile> staged = from.list(STAGES);
        for (StoredFile file : staged) {
            if (!Objects.equals(present.remove(file.key()), file.bytes()) || file.bytes() < ALWAYS_COPIED_BYTES) {
                copy(file.key(), from, to).ifPresent(copied::add);
            }
        }
        return new Summary(
                commit,
                (long) files.size() + staged.size(),
                copied.size(),
                copied.stream().mapToLong(Long::longValue).sum());
    }

    /** A damaged copy must not stay, or the next backup would take it for done. */
    private static void checkCopy(KnownFile known, ObjectStore target) {
        try {
            known.check(target);
        } catch (FirnException e) {
            target.delete(known.file().key());
            throw e;
        }
    }

    private static Optional<Long> copy(String key, ObjectStore from, ObjectStore to) {
        return from.get(key).map(content -> {
            to.put(key, List.of(content));
            return (long) content.length;
        });
    }

    private static Map<String, Long> sizes(ObjectStore store) {
        return store.list("").stream().collect(Collectors.toMap(StoredFile::key, StoredFile::bytes));
    }
}
