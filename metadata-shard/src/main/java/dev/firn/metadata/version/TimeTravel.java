package dev.firn.metadata.version;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.history.QueryLog;
import dev.firn.metadata.store.Sql;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns AT and BEFORE into commits, and says which can be read. Use it within a write, so that nothing moves. */
public final class TimeTravel {
    private static final Duration STATEMENTS_KNOWN_FOR = Duration.ofDays(14);
    private static final int NANOS_PER_MILLI = 1_000_000;

    /** A point in time, and the last commit that it includes. */
    public record Moment(long commit, Instant time) {}

    private final Sql sql;
    private final QueryLog queries;
    private final Catalog catalog;
    private final Instant now;

    public TimeTravel(Sql sql, QueryLog queries, Catalog catalog, Instant now) {
        this.sql = sql;
        this.queries = queries;
        this.catalog = catalog;
        this.now = now;
    }

    /** The moment that a point names, or the user's error if the object cannot be read there. */
    public Moment reach(CatalogObject object, TimePoint point) {
        Moment moment = resolve(object, point, STATEMENTS_KNOWN_FOR);
        if (!isReadable(object, moment)) {
            throw unavailable(object, moment);
        }
        return moment;
    }

    /**
     * Like {@link #reach}, but as far back as purge has left a table whole.
     *
     * @param point null for the table's last version
     * @return empty if the table did not stand at that point
     */
    public Optional<Moment> reachInFailsafe(CatalogObject table, @Nullable TimePoint point) {
        CatalogObject.Drop drop = table.drop();
        Moment moment = point != null
                ? resolve(table, point, Duration.between(Instant.EPOCH, now))
                : new Moment(drop == null ? catalog.commit() : drop.commit() - 1, now);
        if (catalog.at(moment.commit())
                .byId(table.id())
                .filter(CatalogObject::isLive)
                .isEmpty()) {
            return Optional.empty();
        }
        if (moment.commit() < Horizon.of(sql, table.id()).earliestWhole()) {
            throw ErrorCode.TIME_TRAVEL_UNAVAILABLE.error("That version of " + describe(table) + " has been purged.");
        }
        return Optional.of(moment);
    }

    private Moment resolve(CatalogObject object, TimePoint point, Duration statementsKnownFor) {
        return switch (point) {
            case TimePoint.Time(Instant time, boolean before) -> atTime(object, time, before);
            case TimePoint.Statement(String id, boolean before) -> atStatement(id, before, statementsKnownFor);
        };
    }

    public boolean isReadable(CatalogObject object, Moment moment) {
        long earliest = Horizon.of(sql, object.id()).earliest();
        return moment.commit() >= Math.max(earliest, object.creation().commit())
                && moment.time().isAfter(Retention.windowStart(catalog, object, now));
    }

    /** Puts what has expired out of reach for good. It must come before any change of the table's retention. */
    public void advanceHorizon(CatalogObject table) {
        new Horizon(lastCommitBy(sql, Retention.windowStart(catalog, table, now)), 0).advance(sql, table.id());
    }

    public FirnException unavailable(CatalogObject object, Moment moment) {
        String message =
                "Time travel data is not available for %s. The requested time is either beyond the allowed time travel period or before the object creation time."
                        .formatted(describe(object));
        boolean replaced = moment.commit() < object.creation().commit()
                && catalog.listDropped(object.parentId(), object.kind(), now).stream()
                        .anyMatch(old -> old.name().equals(object.name())
                                && old.creation().commit() <= moment.commit());
        if (replaced) {
            message +=
                    " An earlier %1$s was replaced or dropped. To get it back, run ALTER %2$s %3$s RENAME TO <another name>, and then UNDROP %2$s %3$s."
                            .formatted(describe(object), object.kind(), object.name());
        }
        return ErrorCode.TIME_TRAVEL_UNAVAILABLE.error(message);
    }

    private Moment atTime(CatalogObject object, Instant time, boolean before) {
        if (time.isAfter(now)) {
            throw ErrorCode.TIME_TRAVEL_UNAVAILABLE.error(
                    "Future data is not yet available for " + describe(object) + ".");
        }
        if (time.isBefore(Instant.EPOCH)) {
            return new Moment(0, time);
        }
        boolean wholeMillisecond = time.equals(time.truncatedTo(ChronoUnit.MILLIS));
        long lastNano = before ? -1 : wholeMillisecond ? NANOS_PER_MILLI - 1 : 0;
        return new Moment(lastCommitBy(sql, time.plusNanos(lastNano)), time);
    }

    private Moment atStatement(String id, boolean before, Duration knownFor) {
        return sql.first(
                        "SELECT commit_number, committed_at FROM commit_statements WHERE statement_id = ? AND statement_id <> '' LIMIT 1",
                        row -> new Moment(row.getLong(1) - (before ? 1 : 0), Sql.instant(row, 2)),
                        id)
                .or(() -> queries.find(sql, id).map(row -> new Moment(row.commit(), row.ended())))
                .filter(moment -> moment.time().isAfter(now.minus(knownFor)))
                .orElseThrow(() -> ErrorCode.STATEMENT_NOT_FOUND.error("Statement " + id + " not found"));
    }

    public static long lastCommitBy(Sql sql, Instant time) {
        return sql.number(
                        "SELECT commit_number FROM commits WHERE committed_at <= ? ORDER BY committed_at DESC, commit_number DESC LIMIT 1",
                        time)
                .orElse(0L);
    }

    private static String describe(CatalogObject object) {
        return object.kind().name().toLowerCase(Locale.ROOT) + " " + object.name();
    }
}
