package dev.firn.engine.spill;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.QueryContext;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A temporary file of batches, of any size and shape. Any number of threads may append and read at once. The file has
 * no name once it is open, so not even a crash leaves it behind.
 */
public final class SpillFile implements AutoCloseable {
    private final Path folder;
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();

    public SpillFile(Path folder) {
        this.folder = folder;
        try {
            Files.createDirectories(folder);
            channel = FileChannel.open(
                    folder.resolve("spill-" + UUID.randomUUID()), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    /** A file that is closed with the query at the latest. */
    public static SpillFile of(QueryContext context) {
        SpillFile file = new SpillFile(context.spillFolder());
        context.onClose(() -> {
            context.counters().add(Counters.Counter.BYTES_SPILLED, file.bytes());
            file.close();
        });
        return file;
    }

    public long bytes() {
        return size.get();
    }

    /** Gives the position to read the batch from. */
    public long append(Batch batch) {
        ByteBuffer buffer = BatchCodec.encode(batch);
        long position = size.getAndAdd(buffer.remaining());
        try {
            while (buffer.hasRemaining()) {
                channel.write(buffer, position + buffer.position());
            }
        } catch (IOException cause) {
            throw failure(cause);
        }
        return position;
    }

    /** The batch has arrays of its own, so it may be kept. Dictionary codes come back spelled out. */
    public Batch read(long position) {
        return BatchCodec.decode(readRecord(position));
    }

    /** The batches in the order of their positions. It must not overlap with appends. */
    public Iterator<Batch> cursor() {
        return new Iterator<>() {
            private long position;

            @Override
            public boolean hasNext() {
                return position < size.get();
            }

            @Override
            public Batch next() {
                ByteBuffer record = readRecord(position);
                position += Integer.BYTES + record.remaining();
                return BatchCodec.decode(record);
            }
        };
    }

    private ByteBuffer readRecord(long position) {
        return readFully(
                position + Integer.BYTES, readFully(position, Integer.BYTES).getInt());
    }

    private ByteBuffer readFully(long position, int length) {
        ByteBuffer buffer = ByteBuffer.allocate(length).order(BatchCodec.ORDER);
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position()) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException cause) {
            throw failure(cause);
        }
        return buffer.flip();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    private FirnException failure(IOException cause) {
        return ErrorCode.STORAGE_FAILURE.error("Cannot use a temporary file in " + folder + ": " + cause, cause);
    }
}
