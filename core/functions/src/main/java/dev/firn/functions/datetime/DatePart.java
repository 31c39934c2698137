package dev.firn.functions.datetime;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.signature.Invocation;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** A part of a date or time, with the words that name it. */
enum DatePart {
    YEAR(12, 0, "y yy yyy yyyy yr years yrs"),
    QUARTER(3, 0, "q qtr qtrs quarters"),
    MONTH(1, 0, "mm mon mons months"),
    WEEK(0, 7 * Timestamps.DAY, "w wk weeks weekofyear woy wy"),
    DAY(0, Timestamps.DAY, "d dd days dayofmonth"),
    HOUR(0, Timestamps.HOUR, "h hh hr hours hrs"),
    MINUTE(0, Timestamps.MINUTE, "m mi min minutes mins"),
    SECOND(0, Timestamps.SECOND, "s sec seconds secs"),
    MILLISECOND(0, 1_000_000, "ms msec milliseconds"),
    MICROSECOND(0, 1000, "us usec microseconds"),
    NANOSECOND(0, 1, "ns nsec nanosec nsecond nanoseconds nanosecs nseconds"),
    WEEKISO("week_iso weekofyeariso weekofyear_iso"),
    DAYOFWEEK("weekday dow dw"),
    DAYOFWEEKISO("dayofweek_iso weekday_iso dow_iso dw_iso"),
    DAYOFYEAR("yearday doy dy"),
    YEAROFWEEK("yearofweek"),
    YEAROFWEEKISO("yearofweekiso"),
    EPOCH_SECOND("epoch epoch_seconds"),
    EPOCH_MILLISECOND("epoch_milliseconds"),
    EPOCH_MICROSECOND("epoch_microseconds"),
    EPOCH_NANOSECOND("epoch_nanoseconds"),
    TIMEZONE_HOUR("tzh"),
    TIMEZONE_MINUTE("tzm");

    private static final Map<String, DatePart> BY_WORD = new HashMap<>();

    static {
        for (DatePart part : values()) {
            for (String word :
                    (part.name() + " " + part.synonyms).toUpperCase(Locale.ROOT).split(" ", -1)) {
                BY_WORD.put(word, part);
            }
        }
    }

    /** A unit of time has a length in one of these two; other parts have neither. */
    final int months;

    final long nanos;
    private final String synonyms;

    DatePart(String synonyms) {
        this(0, 0, synonyms);
    }

    DatePart(int months, long nanos, String synonyms) {
        this.months = months;
        this.nanos = nanos;
        this.synonyms = synonyms;
    }

    static DatePart named(String word, Invocation call) {
        DatePart part = BY_WORD.get(word.strip().toUpperCase(Locale.ROOT));
        if (part == null) {
            throw call.invalid("'" + word + "' is not a valid date/time component");
        }
        return part;
    }

    static DatePart of(Invocation call, int index) {
        return named(call.constantText(index), call);
    }

    boolean isUnit() {
        return months > 0 || nanos > 0;
    }

    boolean isWithinDay() {
        return nanos > 0 && nanos < Timestamps.DAY;
    }

    FirnException unsuitable(Invocation call, DataType type) {
        return call.invalid("'" + this + "' is not a valid date/time component here for type " + type.kind());
    }
}
