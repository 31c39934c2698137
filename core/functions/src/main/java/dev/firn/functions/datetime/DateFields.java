package dev.firn.functions.datetime;

import static dev.firn.functions.call.Calls.bool;
import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;
import static dev.firn.functions.datetime.Temporals.floorDivide;
import static dev.firn.functions.datetime.Temporals.floorModulo;
import static dev.firn.functions.datetime.Temporals.plus;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.calendar.Civil;
import dev.firn.functions.calendar.Dates;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Clocks;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.numeric.Arithmetic;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.session.Setting;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.List;

/** The functions that give one field of a date or time. */
public final class DateFields {
    private static final List<Bytes> DAY_NAMES = shortNames(Civil.weekdayNames());
    private static final List<Bytes> MONTH_NAMES = shortNames(Civil.monthNames());

    private DateFields() {}

    private static List<Bytes> shortNames(List<String> names) {
        return names.stream().map(name -> Bytes.of(name.substring(0, 3))).toList();
    }

    @SqlFunction(value = "DAYNAME(DATE) -> VARCHAR(3)", doc = "The weekday's name, in three letters.")
    @NeverFails
    public static Bytes dayName(long days) {
        return DAY_NAMES.get(Civil.weekday(days));
    }

    @SqlFunction(value = "MONTHNAME(DATE) -> VARCHAR(3)", doc = "The month's name, in three letters.")
    @NeverFails
    public static Bytes monthName(long days) {
        return MONTH_NAMES.get(Civil.fields(days).month() - 1);
    }

    @SqlFunction(value = "YEAR(value)", doc = "The year.")
    @SqlFunction(value = "QUARTER(value)", doc = "The quarter, from 1 to 4.")
    @SqlFunction(value = "MONTH(value)", doc = "The month, from 1 to 12.")
    @SqlFunction(value = "DAY|DAYOFMONTH(value)", doc = "The day of the month.")
    @SqlFunction(value = "DAYOFYEAR(value)", doc = "The day of the year, from 1.")
    @SqlFunction(value = "DAYOFWEEK(value)", doc = "From 0 for Sunday, or from 1 for the day that WEEK_START sets.")
    @SqlFunction(value = "DAYOFWEEKISO(value)", doc = "From 1 for Monday to 7 for Sunday.")
    @SqlFunction(value = "WEEK|WEEKOFYEAR(value)", doc = "The week, under WEEK_START and WEEK_OF_YEAR_POLICY.")
    @SqlFunction(value = "WEEKISO(value)", doc = "The ISO week.")
    @SqlFunction(value = "YEAROFWEEK(value)", doc = "The year that WEEK counts in.")
    @SqlFunction(value = "YEAROFWEEKISO(value)", doc = "The year that WEEKISO counts in.")
    @SqlFunction(value = "HOUR(value)", doc = "The hour, from 0 to 23.")
    @SqlFunction(value = "MINUTE(value)", doc = "The minute of the hour.")
    @SqlFunction(value = "SECOND(value)", doc = "The second of the minute.")
    public static Expr byName(Invocation call) {
        return extract(call, DatePart.named(call.name(), call), 0);
    }

    @SqlFunction(value = "DATE_PART|EXTRACT(PART, value)", doc = "One field of a date, time or timestamp.")
    public static Expr datePart(Invocation call) {
        return extract(call, DatePart.of(call, 0), 1);
    }

    private static Expr extract(Invocation call, DatePart part, int index) {
        int digits = switch (part) {
            case YEAR, YEAROFWEEK, YEAROFWEEKISO, DAYOFYEAR -> 4;
            case NANOSECOND -> 9;
            case EPOCH_SECOND, EPOCH_MILLISECOND -> 18;
            case EPOCH_MICROSECOND, EPOCH_NANOSECOND -> 38;
            default -> 2;
        };
        return Calls.retype(field(call, part, Temporals.argument(call, index, part)), DataType.number(digits, 0));
    }

    private static Expr field(Invocation call, DatePart part, Expr value) {
        Clocks clocks = Temporals.clocks(call);
        Expr nanos = Clocks.hasZone(value.type()) ? clocks.instant(value) : clocks.wall(value);
        return switch (part) {
            case HOUR -> floorModulo(floorDivide(clocks.wall(value), part.nanos), 24);
            case MINUTE, SECOND -> floorModulo(floorDivide(clocks.wall(value), part.nanos), 60);
            case NANOSECOND -> floorModulo(nanos, Timestamps.SECOND);
            case MILLISECOND, MICROSECOND -> throw part.unsuitable(call, value.type());
            case EPOCH_SECOND -> floorDivide(nanos, Timestamps.SECOND);
            case EPOCH_MILLISECOND -> floorDivide(nanos, DatePart.MILLISECOND.nanos);
            case EPOCH_MICROSECOND -> floorDivide(nanos, DatePart.MICROSECOND.nanos);
            case EPOCH_NANOSECOND -> nanos;
            case TIMEZONE_HOUR -> call(DateFields.class, "offsetHours", DataType.INTEGER, clocks.offsetMinutes(value));
            case TIMEZONE_MINUTE -> new Arithmetic(call.casts()).remainder(clocks.offsetMinutes(value), integer(60));
            default -> dateField(call, part, clocks.date(value));
        };
    }

    @NeverFails
    @Monotonic
    public static long offsetHours(long minutes) {
        return minutes / 60;
    }

    private static Expr dateField(Invocation call, DatePart part, Expr date) {
        boolean iso = part == DatePart.WEEKISO || part == DatePart.YEAROFWEEKISO || part == DatePart.DAYOFWEEKISO;
        int firstDay = iso ? 1 : Temporals.firstDayOfWeek(call);
        Expr fromJanuary = bool(!iso && call.settings().number(Setting.WEEK_OF_YEAR_POLICY) == 1);
        return switch (part) {
            case YEAR -> ofDate("year", date);
            case QUARTER -> floorDivide(plus(ofDate("month", date), 2), 3);
            case MONTH -> ofDate("month", date);
            case DAY -> ofDate("dayOfMonth", date);
            case DAYOFYEAR -> ofDate("dayOfYear", date);
            case WEEK, WEEKISO -> ofDate("week", date, integer(firstDay), fromJanuary);
            case YEAROFWEEK, YEAROFWEEKISO -> ofDate("yearOfWeek", date, integer(firstDay), fromJanuary);
            default ->
                iso || call.settings().number(Setting.WEEK_START) > 0
                        ? plus(floorModulo(plus(date, Civil.weekday(0) - firstDay), 7), 1)
                        : floorModulo(plus(date, Civil.weekday(0)), 7);
        };
    }

    private static Expr ofDate(String method, Expr... arguments) {
        return call(Dates.class, method, DataType.INTEGER, arguments);
    }
}
