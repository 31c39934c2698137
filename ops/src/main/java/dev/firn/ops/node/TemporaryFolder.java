package dev.firn.ops.node;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that is deleted on closing, or else when the process is stopped. */
public final class TemporaryFolder implements AutoCloseable {
    private final Path path;

    public TemporaryFolder(Path parent, String prefix) throws IOException {
        path = Files.createTempDirectory(Files.createDirectories(parent), prefix);
        Runtime.getRuntime().addShutdownHook(new Thread(this::closeAtExit));
    }

    public TemporaryFolder(String prefix) throws IOException {
        this(Path.of(System.getProperty("java.io.tmpdir")), prefix);
    }

    public Path path() {
        return path;
    }

    private void closeAtExit() {
        // The nodes that use the folder are being stopped by hooks of their own.
        ProcessHandle.current().children().forEach(node -> node.onExit().join());
        try {
            close();
        } catch (IOException failure) {
            System.err.println("Could not delete " + path + ": " + failure.getMessage());
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (Files.exists(path)) {
            Folders.delete(path);
        }
    }
}
