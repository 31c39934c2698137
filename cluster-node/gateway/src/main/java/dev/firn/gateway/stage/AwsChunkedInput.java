package dev.firn.gateway.stage;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Takes the AWS SDK's framing off an upload. A body that stops early is an error, never a shorter file.
 *
 * <pre>size in hex [;signature] CRLF  data CRLF  ...  0 [;signature] CRLF  trailers</pre>
 */
final class AwsChunkedInput extends InputStream {
    private static final int MAX_LINE = 1024;

    private final InputStream framed;
    private int remaining;
    private boolean ended;

    AwsChunkedInput(InputStream framed) {
        this.framed = framed;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (remaining == 0 && !ended) {
            remaining = readSize();
            ended = remaining == 0;
        }
        if (ended) {
            return -1;
        }
        int read = framed.read(into, offset, Math.min(length, remaining));
        if (read < 0) {
            throw new EOFException("The upload ends in the middle of a chunk");
        }
        remaining -= read;
        if (remaining == 0) {
            readLine();
        }
        return read;
    }

    private int readSize() throws IOException {
        String size = readLine().split(";", 2)[0].strip();
        if (!size.matches("\\p{XDigit}{1,7}")) {
            throw new IOException("The upload has a malformed chunk size");
        }
        return Integer.parseInt(size, 16);
    }

    private String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = framed.read(); next != '\n'; next = framed.read()) {
            if (next < 0 || line.length() == MAX_LINE) {
                throw new IOException("The upload has an unfinished chunk header");
            }
            line.append((char) next);
        }
        return line.toString();
    }
}
