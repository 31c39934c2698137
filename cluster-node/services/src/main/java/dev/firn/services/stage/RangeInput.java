package dev.firn.services.stage;

import dev.firn.engine.load.InputFile;
import java.io.InputStream;

/** Reads a file from start to end by asking for one range after another. */
final class RangeInput extends InputStream {
    private final InputFile file;
    private final int rangeBytes;
    private byte[] range = {};
    private int used;
    private long nextOffset;

    RangeInput(InputFile file, int rangeBytes) {
        this.file = file;
        this.rangeBytes = rangeBytes;
    }

    @Override
    public int read() {
        return hasMore() ? range[used++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (used == range.length && length >= rangeBytes && nextOffset < file.size()) {
            int count = (int) Math.min(length, file.size() - nextOffset);
            file.readInto(nextOffset, into, offset, count);
            nextOffset += count;
            return count;
        } else if (length > 0 && !hasMore()) {
            return -1;
        }
        int count = Math.min(length, range.length - used);
        System.arraycopy(range, used, into, offset, count);
        used += count;
        return count;
    }

    private boolean hasMore() {
        if (used == range.length && nextOffset < file.size()) {
            range = file.read(nextOffset, (int) Math.min(rangeBytes, file.size() - nextOffset));
            nextOffset += range.length;
            used = 0;
        }
        return used < range.length;
    }
}
