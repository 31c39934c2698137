package dev.firn.functions.format;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.calendar.Zone;
import dev.firn.functions.calendar.ZoneShifts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates, times and timestamps in a format, in AUTO, or in any of several that {@code |} separates. Used by one
 * thread. {@code centuryStart} is the first of the hundred years that a two-digit year can mean.
 */
public final class DateTimeParser {
    private static final FixedLayout[] USUAL_LAYOUTS = Stream.of(
                    "YYYY-MM-DD", "YYYY-MM-DD HH24:MI:SS", "YYYY-MM-DD\"T\"HH24:MI:SS")
            .map(format -> FixedLayout.of(DateTimeElement.parse(format)).orElseThrow())
            .toArray(FixedLayout[]::new);
    /** A number of seconds at least this large is taken for milliseconds, and so on down to nanoseconds. */
    private static final long MILLISECONDS_PER_YEAR = 31_536_000_000L;

    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,25}");
    private static final Pattern COMPACT_DATE =
            Pattern.compile("(19|20|21)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])");

    private final String description;
    private final boolean auto;
    private final List<List<DateTimeElement>> formats = new ArrayList<>();
    private final DateTimeScanner scanner = new DateTimeScanner();

    /** Quick ways to read what is tried first anyway. */
    private final FixedLayout[] layouts;

    private @Nullable FixedLayout latest;

    private DateTimeParser(String format) {
        description = format;
        List<String> alternatives = List.of(format.split("\\|(?=(?:[^\"]*+\"[^\"]*+\")*+[^\"]*+$)", -1));
        auto = alternatives.stream().anyMatch("AUTO"::equalsIgnoreCase);
        for (String alternative : alternatives) {
            if (!alternative.equalsIgnoreCase("AUTO")) {
                formats.add(DateTimeElement.parse(alternative.strip()));
            }
        }
        layouts = formats.isEmpty()
                ? USUAL_LAYOUTS
                : FixedLayout.of(formats.getFirst()).stream().toArray(FixedLayout[]::new);
    }

    public static DateTimeParser of(Bytes format) {
        return new DateTimeParser(format.toString());
    }

    public static long parseDate(Bytes text, DateTimeParser parser, int centuryStart) {
        long seconds = parser.readFixed(text);
        if (seconds != FixedLayout.NO_MATCH) {
            return Math.floorDiv(seconds, Timestamps.SECONDS_PER_DAY);
        }
        return parser.scan(text, false)
                ? parser.scanner.days(centuryStart)
                : Timestamps.toDate(parser.sinceEpoch(text, ErrorCode.BAD_DATE, "Date"));
    }

    public static long parseTime(Bytes text, DateTimeParser parser, int scale) {
        long nanos = parser.scan(text, true)
                ? parser.scanner.nanoOfDay()
                : Ticks.floorModulo(parser.sinceEpoch(text, ErrorCode.BAD_TIME, "Time"), Timestamps.DAY);
        return truncate(nanos, scale);
    }

    /** Reads a TIMESTAMP_NTZ. An offset in the text is ignored. */
    public static Int128 parseWall(Bytes text, DateTimeParser parser, int centuryStart, int scale) {
        long seconds = parser.readFixed(text);
        // One object made at the end is one that the JIT can leave out.
        long high = Math.multiplyHigh(seconds, Timestamps.SECOND);
        long low = seconds * Timestamps.SECOND;
        if (seconds == FixedLayout.NO_MATCH) {
            Int128 wall =
                    parser.scan(text, false) ? parser.scanned(centuryStart, scale) : parser.epochTimestamp(text, scale);
            high = wall.high();
            low = wall.low();
        }
        return new Int128(high, low);
    }
    /** Reads a TIMESTAMP_LTZ. */
    public static Int128 parseInstant(Bytes text, DateTimeParser parser, int centuryStart, int scale, Zone zone) {
        return Timestamps.instant(parseZoned(text, parser, centuryStart, scale, zone));
    }

    /** Reads a TIMESTAMP_TZ. Text without an offset is in that zone. */
    public static Int128 parseZoned(Bytes text, DateTimeParser parser, int centuryStart, int scale, Zone zone) {
        if (!parser.scan(text, false)) {
            return ZoneShifts.inZone(parser.epochTimestamp(text, scale), zone);
        }
        Int128 wall = parser.scanned(centuryStart, scale);
        int offset = parser.scanner.offset();
        return offset == DateTimeScanner.NO_OFFSET
                ? ZoneShifts.inZone(ZoneShifts.toInstant(wall, zone), zone)
                : Timestamps.withOffset(wall.subtract(Int128.of(offset * Timestamps.MINUTE)), offset);
    }

    private Int128 scanned(int centuryStart, int scale) {
        return Timestamps.of(
                scanner.days(centuryStart) * Timestamps.SECONDS_PER_DAY, truncate(scanner.nanoOfDay(), scale));
    }

    private static long truncate(long nanos, int scale) {
        return scale == 9 ? nanos : Ticks.floorTo(nanos, Digits.powerOfTen(9 - scale));
    }

    private boolean scan(Bytes original, boolean timeOfDay) {
        Bytes text = Ascii.trim(original);
        for (int index = 0; index < formats.size(); index++) {
            if (scanner.read(text, formats.get(index))) {
                return true;
            }
        }
        return auto && ((timeOfDay && scanner.readAutoTime(text)) || scanner.readAutoTimestamp(text));
    }

    private long readFixed(Bytes text) {
        long seconds = latest == null ? FixedLayout.NO_MATCH : latest.seconds(text);
        for (int index = 0; seconds == FixedLayout.NO_MATCH && index < layouts.length; index++) {
            latest = layouts[index];
            seconds = latest.seconds(text);
        }
        return seconds;
    }

    private Int128 epochTimestamp(Bytes text, int scale) {
        return Ticks.floorTo(sinceEpoch(text, ErrorCode.BAD_TIMESTAMP, "Timestamp"), Digits.powerOfTen(9 - scale));
    }

    /** The last resort: a whole number, whose size tells its unit. */
    private Int128 sinceEpoch(Bytes text, ErrorCode code, String what) {
        String value = Ascii.excerpt(Ascii.trim(text));
        if (!auto) {
            throw code.error("Can't parse '" + value + "' as " + what.toLowerCase(Locale.ROOT) + " with format '"
                    + description + "'");
        } else if (!WHOLE_NUMBER.matcher(value).matches()) {
            throw code.error(what + " '" + value + "' is not recognized");
        } else if (COMPACT_DATE.matcher(value).matches()) {
            throw code.error(what + " '" + value
                    + "' is ambiguous: it could be YYYYMMDD or seconds since 1970. Give a format, or pass a number");
        }
        Int128 count = NumberText.parse(text, DataType.MAX_PRECISION, 0);
        long unit = Timestamps.SECOND;
        for (long limit = MILLISECONDS_PER_YEAR;
                unit > 1 && Int128.compare(count, Int128.of(limit)) >= 0;
                limit *= 1000) {
            unit /= 1000;
        }
        return Timestamps.checked(count.multiply(Int128.of(unit)));
    }
}
