package dev.firn.server.storage;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What a table of ids and values should hold, now and in the past. It knows nothing of files. */
final class ModelTable {
    static final Duration FAILSAFE = Duration.ofDays(7);

    final boolean permanent;
    final Duration retention;
    final NavigableMap<Instant, NavigableMap<Long, Long>> versions = new TreeMap<>();
    String name;
    boolean reclusters;
    Instant expires = Instant.MAX;
    Instant dropped = Instant.MAX;

    ModelTable(String name, boolean permanent, Duration retention, Instant now, NavigableMap<Long, Long> rows) {
        this.name = name;
        this.permanent = permanent;
        this.retention = retention;
        versions.put(now, rows);
    }

    NavigableMap<Long, Long> rows() {
        return versions.lastEntry().getValue();
    }

    void change(Instant now, Consumer<NavigableMap<Long, Long>> change) {
        NavigableMap<Long, Long> rows = new TreeMap<>(rows());
        change.accept(rows);
        versions.put(now, rows);
    }

    /** The versions that Time Travel must reach, each under a time at which it stood. */
    NavigableMap<Instant, NavigableMap<Long, Long>> history(Instant now) {
        Instant oldest = Collections.max(List.of(now.minus(retention).plusSeconds(1), versions.firstKey()));
        NavigableMap<Instant, NavigableMap<Long, Long>> history = new TreeMap<>(versions.tailMap(oldest));
        history.put(oldest, versions.floorEntry(oldest).getValue());
        return history;
    }

    boolean isLive(Instant now) {
        return now.isBefore(dropped) && now.isBefore(expires);
    }

    boolean canBeUndropped(Instant now) {
        return !now.isBefore(dropped) && now.isBefore(dropped.plus(retention));
    }

    boolean isInFailsafe(Instant now) {
        return permanent
                && !now.isBefore(dropped)
                && !canBeUndropped(now)
                && now.isBefore(dropped.plus(retention).plus(FAILSAFE));
    }
}
