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

    InputStream open();

    byte[] read(long offset, int length);
}
