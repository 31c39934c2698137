package dev.firn.warehouse.cache;

import dev.firn.columnar.encoding.LightForm;
import dev.firn.columnar.meter.Meter;
import dev.firn.columnar.value.Hashes;
import dev.firn.engine.cache.ChunkCache;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A bounded cache of chunks in memory-mapped files. It starts empty, so nothing from before a crash is trusted.
 *
 * <p>Slabs that have had a hit are protected, up to three quarters of the capacity, so one large scan or load displaces
 * only what was never read again. Among those the victim is random, which lets a repeated scan of a table larger than
 * the cache keep a part of it, where evicting the oldest would keep none.
 */
public final class WarehouseCache implements ChunkCache, AutoCloseable {
    private static final int MIN_SLABS = 16;
    private static final int MAX_SLAB_BYTES = 64 << 20;
    private static final long MAX_DEFAULT_BYTES = 256L << 30;
    private static final double PROTECTED_SHARE = 0.75;

    /** A node that runs for less than this never pays for opening the off-heap index. */
    private static final Duration INDEX_DELAY = Duration.ofSeconds(5);

    private final Path folder;
    private final int slabBytes;
    private final long maxSlabs;
    private final ChunkIndex index;
    private final Map<Integer, Slab> slabs = new ConcurrentHashMap<>();
    private final AtomicLong hits = new AtomicLong();

    // Guarded by this:
    private final SplittableRandom random = new SplittableRandom(1);
    private final Map<Long, Slab> fillingByOwner = new HashMap<>();
    private int lastSlabId;
    private boolean hasWarned;

    public WarehouseCache(Path folder, long capacityBytes) {
        this(folder, capacityBytes, INDEX_DELAY);
    }

    WarehouseCache(Path folder, long capacityBytes, Duration indexDelay) {
        this.folder = folder;
        slabBytes = (int) Math.min(MAX_SLAB_BYTES, capacityBytes / MIN_SLABS);
        maxSlabs = Math.max(MIN_SLABS, capacityBytes / MAX_SLAB_BYTES);
        index = new ChunkIndex(folder, capacityBytes / Slab.MIN_RECORD_BYTES + 1, indexDelay);
    }

    /** A quarter of the free space on the disk that holds, or will hold, the folder. */
    public static long defaultCapacity(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing)) {
            existing = Objects.requireNonNull(existing.getParent());
        }
        return Math.min(existing.toFile().getUsableSpace() / 4, MAX_DEFAULT_BYTES);
    }

    private static byte[] encode(Key key) {
        return (key.owner() + " " + key.field() + " " + key.block() + " " + key.file() + "\0")
                .getBytes(StandardCharsets.UTF_8);
    }

    private static long hash(byte[] key) {
        return Hashes.of(key, 0, key.length);
    }

    @Override
    public boolean contains(Key key) {
        return index.get(hash(encode(key))) != null;
    }

    @Override
    public @Nullable Pinned get(Key key) {
        byte[] name = encode(key);
        Long place = index.get(hash(name));
        Slab slab = place == null ? null : slabs.get(slabOf(place));
        if (place == null || slab == null || !slab.pin()) {
            return null;
        }
        MemorySegment chunk = slab.read(place.intValue(), name);
        if (chunk == null) {
            slab.unpin();
            return null;
        }
        slab.lastHit = hits.incrementAndGet();
        return new Pinned(chunk, slab::unpin);
    }

    private static int slabOf(long place) {
        return (int) (place >>> 32);
    }

    /** Room in a slab, which is pinned. */
    private record Room(Slab slab, int offset) {}

    @Override
    public Pinned put(Key key, LightForm light) {
        byte[] name = encode(key);
        long bytes = Slab.recordBytes(name, light.bytes().length());
        if (bytes > slabBytes) {
            return Pinned.copyOf(light);
        }
        Room room = null;
        try {
            room = reserve(key.owner(), (int) bytes);
            room.slab().write(room.offset(), name, light.bytes());
            publish(hash(name), room);
            return new Pinned(Objects.requireNonNull(room.slab().read(room.offset(), name)), room.slab()::unpin);
        } catch (IOException failure) {
            if (room != null) {
                room.slab().unpin();
            }
            giveBackDisk(failure);
            return Pinned.copyOf(light);
        }
    }

    private synchronized Room reserve(long owner, int bytes) throws IOException {
        Slab filling = fillingByOwner.get(owner);
        if (filling == null || filling.usedBytes() + bytes > slabBytes) {
            if (slabs.size() >= maxSlabs) {
                evict(victim());
            }
            filling = new Slab(++lastSlabId, owner, folder, slabBytes);
            fillingByOwner.put(owner, filling);
            slabs.put(filling.id, filling);
        }
        filling.pin();
        Meter.WAREHOUSE_CACHE_BYTES.add(bytes);
        return new Room(filling, filling.reserve(bytes));
    }

    private synchronized void publish(long hash, Room room) {
        if (slabs.containsKey(room.slab().id)) {
            room.slab().hashes.add(hash);
            index.put(hash, ((long) room.slab().id << 32) | room.offset());
        }
    }

    private Slab victim() {
        List<Slab> unread =
                slabs.values().stream().filter(slab -> slab.lastHit == 0).toList();
        return slabs.size() - unread.size() > PROTECTED_SHARE * slabs.size()
                ? slabs.values().stream()
                        .filter(slab -> slab.lastHit > 0)
                        .min(Comparator.comparingLong(slab -> slab.lastHit))
                        .orElseThrow()
                : unread.get(random.nextInt(unread.size()));
    }

    private void evict(Slab slab) {
        slabs.remove(slab.id);
        Meter.WAREHOUSE_CACHE_BYTES.add(-slab.usedBytes());
        slab.hashes.build().forEach(hash -> {
            Long place = index.get(hash);
            if (place != null && slabOf(place) == slab.id) {
                index.remove(hash);
            }
        });
        fillingByOwner.remove(slab.owner, slab);
        slab.unpin();
    }

    /** The likely cause is a full disk, where commits need the room more. Queries go on without the cache. */
    private synchronized void giveBackDisk(IOException failure) {
        if (failure instanceof ClosedByInterruptException) {
            return;
        }
        if (!hasWarned) {
            hasWarned = true;
            LoggerFactory.getLogger(WarehouseCache.class)
                    .warn("Cannot write to the cache in {}: {}", folder, failure.toString());
        }
        clear();
    }

    @Override
    public synchronized long bytes() {
        return slabs.values().stream().mapToLong(Slab::usedBytes).sum();
    }

    @Override
    public synchronized void clear(long owner) {
        slabs.values().stream().filter(slab -> slab.owner == owner).toList().forEach(this::evict);
    }

    private synchronized void clear() {
        List.copyOf(slabs.values()).forEach(this::evict);
    }

    ChunkIndex index() {
        return index;
    }

    @Override
    public void close() {
        clear();
        index.close();
    }
}
