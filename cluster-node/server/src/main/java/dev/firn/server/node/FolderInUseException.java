package dev.firn.server.node;

import java.io.IOException;
import java.nio.file.Path;

/** Another process runs a node on this data folder. */
public final class FolderInUseException extends IOException {
    FolderInUseException(Path folder) {
        super("Another Firn node is using " + folder + ". Stop it, or choose another folder with --data.");
    }
}
