package dev.firn.columnar.store;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** An object store in a local folder. A write that a crash cut short is listed under a key ending in ".partial". */
public final class FolderStore implements ObjectStore {
    private static final int WRITE_BUFFER_BYTES = 64 << 10;

    private final Path root;
    private final Map<Path, Folder> durableFolders = new ConcurrentHashMap<>();

    /** Lets writers that finish together share one sync of their folder. */
    private static final class Folder {
        private final AtomicLong changes = new AtomicLong();
        private long syncedChanges;

        void syncLatestChange(Path path) throws IOException {
            long change = changes.incrementAndGet();
            synchronized (this) {
                if (syncedChanges < change) {
                    long covered = changes.get();
                    sync(path);
                    syncedChanges = covered;
                }
            }
        }
    }

    public FolderStore(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    @Override
    public void put(String key, List<byte[]> parts) {
        Path target = path(key);
        Path folder = Objects.requireNonNull(target.getParent());
        Path partial = folder.resolve(target.getFileName() + "."
                + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".partial");
        try {
            createFolder(folder);
            try {
                write(partial, parts);
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException failure) {
                Files.deleteIfExists(partial);
                throw failure;
            }
            Objects.requireNonNull(durableFolders.get(folder)).syncLatestChange(folder);
        } catch (IOException failure) {
            throw failure("write", key, failure);
        }
    }

    private static void write(Path file, List<byte[]> parts) throws IOException {
        long bytes = parts.stream().mapToLong(part -> part.length).sum();
        try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE);
                var out = new BufferedOutputStream(
                        Channels.newOutputStream(channel), Math.clamp(bytes, 1, WRITE_BUFFER_BYTES))) {
            for (byte[] part : parts) {
                out.write(part);
            }
            out.flush();
            channel.force(false);
        }
    }

    private void createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent == null
                || durableFolders.containsKey(folder)
                || (!folder.startsWith(root) && Files.isDirectory(folder))) {
            return;
        }
        createFolder(parent);
        Files.createDirectories(folder);
        sync(parent);
        durableFolders.putIfAbsent(folder, new Folder());
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
        }
    }

    @Override
    public byte[] read(String key, long offset, int length) {
        try (FileChannel channel = FileChannel.open(path(key), READ)) {
            ByteBuffer buffer = ByteBuffer.allocate(length);
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, offset + buffer.position()) < 0) {
                    throw Transfers.tooShort(key);
                }
            }
            return buffer.array();
        } catch (NoSuchFileException _) {
            throw Transfers.missing(key);
        } catch (IOException failure) {
            throw failure("read", key, failure);
        }
    }

    @Override
    public Optional<byte[]> get(String key) {
        try {
            return Optional.of(Files.readAllBytes(path(key)));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException failure) {
            throw failure("read", key, failure);
        }
    }

    @Override
    public void delete(String key) {
        try {
            Files.deleteIfExists(path(key));
        } catch (IOException failure) {
            throw failure("delete", key, failure);
        }
    }

    @Override
    public List<StoredFile> list(String prefix) {
        List<StoredFile> files = new ArrayList<>();
        int slash = prefix.lastIndexOf('/');
        try {
            Files.walkFileTree(slash < 0 ? root : path(prefix.substring(0, slash)), new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    String key = root.relativize(file).toString();
                    if (key.startsWith(prefix)) {
                        files.add(new StoredFile(key, attributes.size()));
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                    if (failure instanceof NoSuchFileException) {
                        return FileVisitResult.CONTINUE;
                    }
                    throw failure;
                }
            });
        } catch (IOException failure) {
            throw failure("list", prefix, failure);
        }
        return files;
    }

    private Path path(String key) {
        Path path = root.resolve(key).normalize();
        if (!path.startsWith(root) || path.equals(root)) {
            throw ErrorCode.BAD_ARGUMENT.error("'" + key + "' is not a key within the object store.");
        }
        return path;
    }

    private static FirnException failure(String action, String key, IOException cause) {
        return ErrorCode.STORAGE_FAILURE.error(
                "Cannot " + action + " '" + key + "' in the object store: " + cause, cause);
    }
}
