package dev.firn.functions.calendar;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Starts;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A time zone's offsets, in a table that is searched without allocation. Times are in seconds since 1970. */
public final class Zone {
    /** The start of 2200. Later offsets come from the zone's rules. */
    private static final long TABLE_END = 7_258_118_400L;

    private static final Map<String, String> IDS_BY_UPPER_CASE = ZoneId.getAvailableZoneIds().stream()
            .collect(Collectors.toMap(id -> id.toUpperCase(Locale.ROOT), id -> id));
    private static final Map<ZoneId, Zone> KNOWN = new ConcurrentHashMap<>();

    private final ZoneRules rules;
    private final long[] changes;
    /** The offset before each change, and then the one after the last. */
    private final int[] offsets;

    private Zone(ZoneId id) {
        rules = id.getRules();
        List<ZoneOffsetTransition> transitions = new ArrayList<>();
        ZoneOffsetTransition next = rules.nextTransition(Instant.MIN);
        for (; next != null && next.toEpochSecond() < TABLE_END; next = rules.nextTransition(next.getInstant())) {
            transitions.add(next);
        }
        changes = transitions.stream()
                .mapToLong(ZoneOffsetTransition::toEpochSecond)
                .toArray();
        offsets = Stream.concat(
                        Stream.of(rules.getOffset(Instant.MIN)),
                        transitions.stream().map(ZoneOffsetTransition::getOffsetAfter))
                .mapToInt(ZoneOffset::getTotalSeconds)
                .toArray();
    }

    public static Zone of(Bytes name) {
        return named(name.toString());
    }

    public static Zone named(String name) {
        try {
            return KNOWN.computeIfAbsent(
                    ZoneId.of(IDS_BY_UPPER_CASE.getOrDefault(name.toUpperCase(Locale.ROOT), name), ZoneId.SHORT_IDS),
                    Zone::new);
        } catch (DateTimeException e) {
            throw ErrorCode.BAD_ARGUMENT.error("Unknown timezone: '" + name + "'", e);
        }
    }

    public boolean isUtc() {
        return changes.length == 0 && offsets[0] == 0;
    }

    public int offsetAt(long instant) {
        return instant < TABLE_END
                ? offsets[period(instant)]
                : rules.getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds();
    }

    /** A clock reading that is skipped or repeated takes the offset from before the change. */
    public int offsetAtWall(long wall) {
        int before = offsetAt(wall - Timestamps.SECONDS_PER_DAY);
        if (offsetAt(wall - before) == before) {
            return before;
        }
        int after = offsetAt(wall - before);
        return offsetAt(wall - after) == after ? after : before;
    }

    private int period(long instant) {
        return Starts.rangeOf(changes, instant) + 1;
    }

    /** The least and greatest offsets between two instants. */
    record Offsets(int least, int greatest) {}

    Offsets offsetsBetween(long from, long to) {
        // Beyond the table the rules repeat, so its last periods hold every offset that is still to come.
        int first = to < TABLE_END ? period(from) : Math.min(period(from), Math.max(0, changes.length - 2));
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        for (int index = period(to); index >= first; index--) {
            least = Math.min(least, offsets[index]);
            greatest = Math.max(greatest, offsets[index]);
        }
        return new Offsets(least, greatest);
    }
}
