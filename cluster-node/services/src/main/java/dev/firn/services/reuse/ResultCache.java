package dev.firn.services.reuse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.firn.columnar.meter.Meter;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.ByteReader;
import dev.firn.columnar.value.ByteWriter;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.metadata.shared.CachedResults;
import dev.firn.services.result.StoredRows;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Results by their {@link ResultKey}'s digest. A node keeps its own, and passes the small ones to the metadata store,
 * in the background, for other nodes and for its own next start. Nothing is ever invalidated: new data has a new key.
 */
public final class ResultCache {
    public static final Duration SHARING_INTERVAL = Duration.ofMillis(250);
    public static final Duration TRIM_INTERVAL = Duration.ofSeconds(30);

    private static final Duration AFTER_LAST_USE = Duration.ofHours(24);
    private static final Duration AFTER_CREATION = Duration.ofDays(31);

    /** A result in steady use has its stored expiry moved only this often. */
    private static final Duration RENEWAL = Duration.ofMinutes(10);

    private static final long LOCAL_BYTES = Runtime.getRuntime().maxMemory() / 32;
    private static final int MOST_ENTRIES = 10_000;
    private static final long ENTRY_BYTES = 1024;
    private static final long LARGEST_SHARED = 1 << 20;
    private static final long MOST_SHARED_AT_ONCE = 4 << 20;

    /** On a node with no peers, a result that is quicker than this to make again is not worth a durable write. */
    private static final Duration WORTH_STORING = Duration.ofSeconds(1);

    private final CachedResults store;
    private final BooleanSupplier hasPeers;
    private final InstantSource clock;
    private final Cache<String, Entry> local = Caffeine.newBuilder()
            .maximumWeight(LOCAL_BYTES)
            .weigher((String _, Entry entry) -> Math.toIntExact(Math.max(
                    LOCAL_BYTES / MOST_ENTRIES, ENTRY_BYTES + entry.rows().bytes())))
            .executor(Runnable::run)
            .removalListener((@Nullable String _, @Nullable Entry entry, RemovalCause _) ->
                    Objects.requireNonNull(entry).rows().release())
            .build();
    private final Set<String> toShare = ConcurrentHashMap.newKeySet();

    /** {@code shared} is the use that the store knows of; null if the result stays on this node. */
    private record Entry(
            StoredRows rows,
            Instant created,
            Instant used,
            @Nullable Instant shared) {
        Instant expires() {
            return Collections.min(List.of(used.plus(AFTER_LAST_USE), created.plus(AFTER_CREATION)));
        }
    }

    public ResultCache(CachedResults store, BooleanSupplier hasPeers, InstantSource clock) {
        this.store = store;
        this.hasPeers = hasPeers;
        this.clock = clock;
    }

    /** The caller becomes a holder of the rows. */
    public Optional<StoredRows> find(String digest, List<Lane> lanes) {
        Instant now = clock.instant();
        Optional<Entry> found = Optional.ofNullable(local.getIfPresent(digest))
                .filter(entry -> entry.expires().isAfter(now) && entry.rows().retain())
                .or(() -> store.find(digest, now)
                        .map(stored -> new Entry(
                                decode(stored.content(), lanes),
                                stored.created(),
                                now,
                                stored.expires().minus(AFTER_LAST_USE))));
        (found.isPresent() ? Meter.RESULT_CACHE_HITS_TOTAL : Meter.RESULT_CACHE_MISSES_TOTAL).add(1);
        found.ifPresent(entry -> {
            boolean renews =
                    entry.shared() != null && entry.shared().plus(RENEWAL).isBefore(now);
            keep(digest, new Entry(entry.rows(), entry.created(), now, renews ? now : entry.shared()), renews);
        });
        return found.map(Entry::rows);
    }

    /** {@code cost} is how long the query took. */
    public void put(String digest, StoredRows rows, Duration cost) {
        Instant now = clock.instant();
        boolean shares =
                rows.bytes() <= LARGEST_SHARED && (cost.compareTo(WORTH_STORING) > 0 || hasPeers.getAsBoolean());
        if (rows.bytes() <= LOCAL_BYTES / 4) {
            keep(digest, new Entry(rows, now, now, shares ? now : null), shares);
        }
    }

    private void keep(String digest, Entry entry, boolean shares) {
        entry.rows().retain();
        local.put(digest, entry);
        if (shares) {
            toShare.add(digest);
        }
    }

    /** Stores what is new. What does not fit in one write stays on this node, so that commits are not held up. */
    public void share() {
        List<CachedResults.Stored> batch = new ArrayList<>();
        long bytes = 0;
        for (String digest : List.copyOf(toShare)) {
            toShare.remove(digest);
            Entry entry = local.getIfPresent(digest);
            if (entry != null && bytes < MOST_SHARED_AT_ONCE && entry.rows().retain()) {
                batch.add(new CachedResults.Stored(digest, entry.created(), entry.expires(), encode(entry.rows())));
                entry.rows().release();
                bytes += ENTRY_BYTES + batch.getLast().content().length();
            }
        }
        if (!batch.isEmpty()) {
            store.put(batch);
        }
    }

    /** Drops what has expired. */
    public void trim() {
        Instant now = clock.instant();
        local.asMap().values().removeIf(entry -> !entry.expires().isAfter(now));
        store.trim(now);
    }

    private static Bytes encode(StoredRows rows) {
        ByteWriter out = new ByteWriter();
        out.writeUnsigned(rows.rowCount());
        for (int index = 0; index < rows.pageCount(); index++) {
            Batch page = rows.page(index);
            for (int row = 0; row < page.size(); row++) {
                for (Vector column : page.columns()) {
                    out.writeValue(column.get(row));
                }
            }
        }
        return Bytes.of(out.toArray());
    }

    private static StoredRows decode(Bytes content, List<Lane> lanes) {
        ByteReader in = new ByteReader(content.toArray());
        return StoredRows.of(lanes, in.readCount(), (_, _) -> in.readValue());
    }
}
