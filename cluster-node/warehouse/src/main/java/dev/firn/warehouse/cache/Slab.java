package dev.firn.warehouse.cache;

import dev.firn.columnar.value.Bytes;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that is filled once with records, read through a memory mapping, and evicted whole:
 *
 * <pre>
 * record: chunk's length | key | padding | chunk | padding
 * </pre>
 *
 * It is written with plain writes, for which a full disk is an error and not a crash. It has no name, so nothing else can
 * alter it, and it is gone when the process ends, however that comes about.
 */
final class Slab {
    /** Bounds the number of entries, for which the index must be sized. */
    static final int MIN_RECORD_BYTES = 2048;

    private static final int ALIGNMENT = 64;

    /** Java copies each write, which should fit the processor's cache. The kernel gives an aligned one larger pages. */
    private static final int WRITE_BYTES = 256 << 10;

    final int id;
    final long owner;
    private final RandomAccessFile file;
    private final Arena arena;
    private final MemorySegment memory;

    /** The cache holds one pin until it evicts the slab. */
    private final AtomicInteger pins = new AtomicInteger(1);

    /** When a chunk was last found here, by the cache's count; 0 if none has been. */
    volatile long lastHit;

    // Guarded by the cache:
    final LongStream.Builder hashes = LongStream.builder();
    private int end;

    @SuppressWarnings("MustBeClosedChecker") // The last unpin closes the arena.
    Slab(int id, long owner, Path folder, int bytes) throws IOException {
        this.owner = owner;
        this.id = id;
        Files.createDirectories(folder);
        Path path = Files.createTempFile(folder, "slab-", "");
        file = new RandomAccessFile(path.toFile(), "rw");
        arena = Arena.ofShared();
        try {
            Files.delete(path);
            file.setLength(bytes);
            memory = file.getChannel().map(FileChannel.MapMode.READ_ONLY, 0, bytes, arena);
        } catch (IOException failure) {
            file.close();
            throw failure;
        }
    }

    static long recordBytes(byte[] key, int chunkBytes) {
        return Math.max(MIN_RECORD_BYTES, align(headerBytes(key) + (long) chunkBytes));
    }

    private static int headerBytes(byte[] key) {
        return (int) align(Integer.BYTES + key.length);
    }

    private static long align(long bytes) {
        return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    }

    int usedBytes() {
        return end;
    }

    /** Gives the offset of that much room. */
    int reserve(int bytes) {
        end += bytes;
        return end - bytes;
    }

    synchronized void write(int offset, byte[] key, Bytes chunk) throws IOException {
        file.seek(offset);
        file.write(ByteBuffer.allocate(headerBytes(key))
                .order(ByteOrder.nativeOrder())
                .putInt(chunk.length())
                .put(key)
                .array());
        for (int from = 0; from < chunk.length(); ) {
            int untilBoundary = WRITE_BYTES - (offset + headerBytes(key) + from) % WRITE_BYTES;
            int length = Math.min(untilBoundary, chunk.length() - from);
            file.write(chunk.array(), chunk.offset() + from, length);
            from += length;
        }
    }

    /** Null if the record there has another key. The slab must be pinned. */
    @Nullable
    MemorySegment read(int offset, byte[] key) {
        long start = offset + (long) Integer.BYTES;
        boolean matches =
                MemorySegment.mismatch(memory, start, start + key.length, MemorySegment.ofArray(key), 0, key.length)
                        < 0;
        return matches
                ? memory.asSlice((long) offset + headerBytes(key), memory.get(ValueLayout.JAVA_INT, offset))
                : null;
    }

    /** False when the slab is gone. */
    boolean pin() {
        return pins.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void unpin() {
        if (pins.decrementAndGet() == 0) {
            // Unmapping waits for every thread of the process, which no query and no holder of the cache's lock should.
            Thread.startVirtualThread(this::release);
        }
    }

    private void release() {
        arena.close();
        try {
            file.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
