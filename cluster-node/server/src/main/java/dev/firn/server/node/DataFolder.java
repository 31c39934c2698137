package dev.firn.server.node;

import dev.firn.gateway.http.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Where things lie in a node's data folder. */
public record DataFolder(Path root) {
    public DataFolder {
        root = root.toAbsolutePath().normalize();
    }

    /** The micro-partitions and staged files. */
    public Path objects() {
        return root.resolve("objects");
    }

    public Path adminPasswordFile() {
        return root.resolve("admin-password");
    }

    public Path tlsKey() {
        return root.resolve("tls.p12");
    }

    public Path tlsCertificate() {
        return root.resolve("tls.pem");
    }

    public Path metadata() {
        return root.resolve("metadata.db");
    }

    /** Cached chunks, spilled rows and uploads in progress, of no use after a restart. */
    Path scratch() {
        return root.resolve("firn-scratch");
    }

    private Path urlFile() {
        return root.resolve("url");
    }

    /** Creates the folder, for its owner alone. */
    public void create() throws IOException {
        Files.createDirectories(
                root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Claims the folder until the channel is closed or the process dies. */
    public FileChannel lock() throws IOException {
        create();
        FileChannel channel =
                FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw new FolderInUseException(root);
        }
        withdrawUrl();
        return channel;
    }

    void clearScratch() throws IOException {
        if (Files.exists(scratch())) {
            try (Stream<Path> files = Files.walk(scratch())) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    public void publishUrl(URI url) throws IOException {
        writePrivately(urlFile(), url.toString());
    }

    void withdrawUrl() throws IOException {
        Files.deleteIfExists(urlFile());
    }

    /** The address of the node that holds the lock, once it is ready. */
    public Optional<URI> url() throws IOException {
        return read(urlFile()).map(URI::create);
    }

    public String generateAdminPassword() {
        String password = Secrets.next();
        try {
            writePrivately(adminPasswordFile(), password);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return password;
    }

    public Optional<String> adminPassword() throws IOException {
        return read(adminPasswordFile());
    }

    private static Optional<String> read(Path file) throws IOException {
        return Files.exists(file) ? Optional.of(Files.readString(file).strip()) : Optional.empty();
    }

    /** A temporary file is readable by its owner alone, and the move keeps that. */
    private void writePrivately(Path file, String line) throws IOException {
        Path draft = Files.createTempFile(root, "draft", "");
        Files.writeString(draft, line + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(root)) {
            folder.force(true);
        }
    }
}
