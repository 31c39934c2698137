package dev.firn.functions.datetime;

import static dev.firn.functions.call.Calls.call;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.calendar.Dates;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.calendar.ZoneShifts;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.cast.Clocks;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.time.Instant;

/** The functions that make a date or time, from parts or from the statement's clock. */
public final class Construction {
    private static final String DATE_PARTS = "year INTEGER, month INTEGER, day INTEGER";
    private static final String TIME_PARTS = "hour INTEGER, minute INTEGER, second INTEGER, nanosecond INTEGER = 0";
    private static final String PARTS = DATE_PARTS + ", " + TIME_PARTS;
    private static final int ZONE_POSITION = 7;

    private Construction() {}

    @SqlFunction(
            value = "DATE_FROM_PARTS|DATEFROMPARTS(" + DATE_PARTS + ") -> DATE",
            doc = "Makes a date. Parts outside their usual range carry over.")
    @Monotonic({0, 1, 2})
    public static long date(int year, int month, int day) {
        return Dates.addDays(Dates.addMonths(0, (year - 1970L) * 12 + month - 1, /* keepEnd= */ false), day - 1L);
    }

    @SqlFunction(
            value = "TIME_FROM_PARTS|TIMEFROMPARTS(" + TIME_PARTS + ") -> TIME",
            doc = "Makes a time, wrapping around at midnight.")
    public static long time(int hour, int minute, long second, long nanosecond) {
        return Ticks.floorModulo(nanos(hour, minute, second, nanosecond), Timestamps.DAY);
    }

    public static Int128 nanos(int hour, int minute, long second, long nanosecond) {
        return Timestamps.of(second, nanosecond).add(Timestamps.of(hour * 3600L + minute * 60L, 0));
    }

    @SqlFunction(
            value = "TIMESTAMP_FROM_PARTS|TIMESTAMPFROMPARTS(" + PARTS + ", zone VARCHAR?)",
            doc = "Makes a timestamp of the kind that TIMESTAMP_TYPE_MAPPING names.")
    @SqlFunction(
            value = "TIMESTAMP_NTZ_FROM_PARTS|TIMESTAMPNTZFROMPARTS(" + PARTS + ")",
            doc = "Makes a TIMESTAMP_NTZ.")
    @SqlFunction(
            value = "TIMESTAMP_LTZ_FROM_PARTS|TIMESTAMPLTZFROMPARTS(" + PARTS + ")",
            doc = "Makes a TIMESTAMP_LTZ.")
    @SqlFunction(
            value = "TIMESTAMP_TZ_FROM_PARTS|TIMESTAMPTZFROMPARTS(" + PARTS + ", zone VARCHAR?)",
            doc = "Makes a TIMESTAMP_TZ, in that zone or the session's.")
    public static Expr timestamp(Invocation call) {
        String variation = call.name().replaceAll("TIMESTAMP|FROM|PARTS|_", "");
        TypeKind kind =
                variation.isEmpty() ? call.settings().timestampKind() : TypeKind.valueOf("TIMESTAMP_" + variation);
        Expr wall = combine(
                Temporals.clocks(call),
                call(Construction.class, "date", DataType.DATE, call.arguments().subList(0, 3)),
                call(
                        Construction.class,
                        "nanos",
                        DataType.INTEGER,
                        call.arguments().subList(3, ZONE_POSITION)));
        if (call.count() == ZONE_POSITION) {
            return call.casts().explicit(wall, Casts.widest(kind));
        } else if (kind != TypeKind.TIMESTAMP_TZ) {
            throw call.invalid("only a TIMESTAMP_TZ takes a time zone");
        }
        Expr zone = Temporals.zone(call, ZONE_POSITION);
        Expr instant = call(ZoneShifts.class, "toInstant", DataType.TIMESTAMP_LTZ, wall, zone);
        return call(ZoneShifts.class, "inZone", DataType.TIMESTAMP_TZ, instant, zone);
    }

    @SqlFunction("TIMESTAMP_FROM_PARTS|TIMESTAMPFROMPARTS(DATE, TIME)")
    @SqlFunction("TIMESTAMP_NTZ_FROM_PARTS|TIMESTAMPNTZFROMPARTS(DATE, TIME)")
    public static Expr dateAndTime(Invocation call) {
        return combine(Temporals.clocks(call), call.argument(0), call.argument(1));
    }

    static Expr combine(Clocks clocks, Expr date, Expr nanos) {
        return call(Timestamps.class, "add", DataType.TIMESTAMP_NTZ, clocks.wall(date), nanos);
    }

    @SqlFunction(
            value = "CURRENT_TIMESTAMP|LOCALTIMESTAMP|GETDATE|SYSTIMESTAMP(precision INTEGER = 9)",
            doc = "When the statement began.")
    public static Expr currentTimestamp(Invocation call) {
        long scale = call.constantInteger(0);
        if (scale < 0 || scale > 9) {
            throw call.invalid("the precision must be from 0 to 9");
        }
        return Temporals.clocks(call).withScale(now(call), (int) scale);
    }

    @SqlFunction(
            value = "CURRENT_TIME|LOCALTIME(precision INTEGER = 9)",
            doc = "The time of day in the session's zone.")
    public static Expr currentTime(Invocation call) {
        return Temporals.clocks(call).timeOfDay(currentTimestamp(call));
    }

    @SqlFunction(value = "CURRENT_DATE()", doc = "The date in the session's zone.")
    public static Expr currentDate(Invocation call) {
        return Temporals.clocks(call).date(now(call));
    }

    @SqlFunction(value = "SYSDATE()", doc = "When the statement began, as a TIMESTAMP_NTZ in UTC.")
    public static Expr systemDate(Invocation call) {
        return Calls.retype(now(call), DataType.TIMESTAMP_NTZ);
    }

    private static Expr now(Invocation call) {
        Instant time = call.settings().statementTime();
        return new Expr.Literal(Timestamps.of(time.getEpochSecond(), time.getNano()), DataType.TIMESTAMP_LTZ);
    }
}
