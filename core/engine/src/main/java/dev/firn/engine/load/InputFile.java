package dev.firn.engine.load;

import java.io.InputStream;
import java.time.Instant;

/** A file to read. */
public interface InputFile {
    String name();

    /** Its bytes as stored. */
    long size();

    /** Changes whenever the content does. */
    String checksum();

    Instant modified();

    /** Enough for another node to open it. */
    default StagedFile description() {
        return new StagedFile(name(), size(), checksum(), modified(), "");
    }

    InputStream open();

    byte[] read(long offset, int length);

    default void readInto(long offset, byte[] target, int at, int length) {
        System.arraycopy(read(offset, length), 0, target, at, length);
    }
}
