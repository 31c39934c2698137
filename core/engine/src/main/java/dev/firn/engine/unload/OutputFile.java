package dev.firn.engine.unload;

import java.io.IOException;
import java.io.OutputStream;

/** A file that is being written. It exists, whole, only once it is published. */
public abstract class OutputFile extends OutputStream {
    @Override
    public final void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public abstract void write(byte[] bytes, int offset, int length) throws IOException;

    /** Comes after {@link #close}. */
    public abstract void publish();

    /** Frees what was written, if it has not been published. */
    public abstract void discard();
}
