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
}
