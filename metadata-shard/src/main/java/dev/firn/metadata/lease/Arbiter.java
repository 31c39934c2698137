package dev.firn.metadata.lease;

import dev.firn.metadata.store.MetadataStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Decides which side of a split cluster carries on: the first to ask. */
public record Arbiter(MetadataStore store, Clock clock) {
    /** Long enough for the other side to have asked too, and over before the winner's own death could be noticed. */
    private static final Duration TERM = Duration.ofSeconds(8);

    public boolean claim(String claimant) {
        return store.write(sql -> {
            Instant now = clock.instant();
            sql.update("DELETE FROM split_winner WHERE expires_at < ? OR claimant = ?", now, claimant);
            boolean free = sql.number("SELECT expires_at FROM split_winner").isEmpty();
            if (free) {
                sql.update("INSERT INTO split_winner VALUES (?, ?)", claimant, now.plus(TERM));
            }
            return free;
        });
    }
}
