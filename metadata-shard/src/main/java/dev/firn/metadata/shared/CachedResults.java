package dev.firn.metadata.shared;

import dev.firn.columnar.value.Bytes;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Small query results, by a digest of everything that decides them. */
public final class CachedResults {
    private static final long MOST_BYTES = 256L << 20;

    /** What a row costs beside its content, counted generously so that their number is bounded too. */
    private static final long ROW_BYTES = 4096;

    private final MetadataStore store;

    public record Stored(String digest, Instant created, Instant expires, Bytes content) {}

    public CachedResults(MetadataStore store) {
        this.store = store;
    }

    public Optional<Stored> find(String digest, Instant now) {
        return store.read(sql -> sql.first(
                "SELECT created_at, expires_at, content FROM cached_results WHERE digest = ? AND expires_at > ?",
                row -> new Stored(digest, Sql.instant(row, 1), Sql.instant(row, 2), Bytes.of(row.getBytes(3))),
                digest,
                now));
    }

    /** Adds results, or gives those that are there a new expiry. */
    public void put(List<Stored> results) {
        store.write(sql -> {
            for (Stored result : results) {
                sql.update(
                        """
                        INSERT INTO cached_results VALUES (?, ?, ?, ?, ?)
                        ON CONFLICT (digest) DO UPDATE SET expires_at = excluded.expires_at, created_at = excluded.created_at""",
                        result.digest(),
                        result.expires(),
                        result.created(),
                        ROW_BYTES + result.content().length(),
                        result.content().toArray());
            }
            return results.size();
        });
    }

    /** Deletes what has expired, and then what expires soonest until the rest fits. */
    public void trim(Instant now) {
        long cutoff = Math.max(
                Sql.micros(now), store.read(sql -> sql.number("""
                                SELECT MAX(expires_at) FROM (
                                    SELECT expires_at, SUM(bytes) OVER (ORDER BY expires_at DESC) AS kept FROM cached_results
                                ) AS running WHERE kept > ?""", MOST_BYTES)).orElse(0L));
        if (store.read(sql -> sql.number("SELECT 1 FROM cached_results WHERE expires_at <= ? LIMIT 1", cutoff))
                .isPresent()) {
            store.write(sql -> sql.update("DELETE FROM cached_results WHERE expires_at <= ?", cutoff));
        }
    }
}
