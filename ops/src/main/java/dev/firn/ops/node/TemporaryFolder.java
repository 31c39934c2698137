package dev.firn.ops.node;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that is deleted on closing, or else when the process is stopped. */
public final class TemporaryFolder implements Closeable {
    private final Path path;

    public TemporaryFolder(Path parent, String prefix) throws IOException {
        path = Files.createTempDirectory(Files.createDirectories(parent), prefix);
        AtExit.close(this);
    }

    public TemporaryFolder(String prefix) throws IOException {
        this(Path.of(System.getProperty("java.io.tmpdir")), prefix);
    }

    public Path path() {
        return path;
    }

    @Override
    public synchronized void close() throws IOException {
        if (Files.exists(path)) {
            Folders.delete(path);
        }
        AtExit.forget(this);
    }
}
