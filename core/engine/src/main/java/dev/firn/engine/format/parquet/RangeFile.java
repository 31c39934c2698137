package dev.firn.engine.format.parquet;

import dev.firn.engine.load.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A file as the Parquet library reads it. */
record RangeFile(InputFile file) implements dev.hardwood.InputFile {
    @Override
    public void open() {}

    @Override
    public ByteBuffer readRange(long offset, int length) throws IOException {
        if (offset < 0 || length < 0 || offset + length > file.size()) {
            throw new IOException("it points past its own end");
        }
        return ByteBuffer.wrap(file.read(offset, length));
    }

    @Override
    public long length() {
        return file.size();
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public void close() {}
}
