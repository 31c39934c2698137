package dev.firn.metadata.version;

import dev.firn.metadata.store.Sql;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The counter row: the latest commit, its time, and the last id given to an object or a partition version. */
public record Head(long commit, Instant time, long lastId) {
    public static Head read(Sql sql) {
        return sql.first(
                        "SELECT last_commit, last_time, last_id FROM counter",
                        row -> new Head(row.getLong(1), Sql.instant(row, 2), row.getLong(3)))
                .orElseThrow();
    }

    public void write(Sql sql) {
        sql.update("UPDATE counter SET last_commit = ?, last_time = ?, last_id = ?", commit, time, lastId);
    }

    /** The clock's time, but never before the latest commit's. */
    public Instant now(Clock clock) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MICROS);
        return now.isBefore(time) ? time : now;
    }
}
