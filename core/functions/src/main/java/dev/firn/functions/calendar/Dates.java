package dev.firn.functions.calendar;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import java.util.function.LongUnaryOperator;

/** The routines on days since 1970. A week's first day runs from 1 for Monday to 7 for Sunday. */
public final class Dates {
    private static final long MAX_MONTHS = Civil.MAX_DAYS / 28;

    private Dates() {}

    @NeverFails
    @Monotonic
    public static long year(long days) {
        return Civil.fields(days).year();
    }

    @NeverFails
    public static long month(long days) {
        return Civil.fields(days).month();
    }

    public static Bounds monthRange(Bounds days) {
        return cyclic(days, Dates::year, Dates::month, 12);
    }

    @NeverFails
    public static long dayOfMonth(long days) {
        return Civil.fields(days).day();
    }

    public static Bounds dayOfMonthRange(Bounds days) {
        return cyclic(days, Dates::monthsSinceEpoch, Dates::dayOfMonth, 31);
    }

    @NeverFails
    public static long dayOfYear(long days) {
        return days - Civil.days(year(days), 1, 1) + 1;
    }

    public static Bounds dayOfYearRange(Bounds days) {
        return cyclic(days, Dates::year, Dates::dayOfYear, 366);
    }

    /** A week belongs to the year of its fourth day, unless 1 January always begins the first week. */
    @NeverFails
    @Monotonic
    public static long yearOfWeek(long days, long firstDay, boolean fromJanuary) {
        return year(fromJanuary ? days : startOfWeek(days, firstDay) + 3);
    }

    @NeverFails
    public static long week(long days, long firstDay, boolean fromJanuary) {
        long january = Civil.days(yearOfWeek(days, firstDay, fromJanuary), 1, fromJanuary ? 1 : 4);
        return (days - startOfWeek(january, firstDay)) / 7 + 1;
    }

    public static Bounds weekRange(Bounds days, Bounds firstDays, Bounds policies) {
        if (firstDays.onlyValue() instanceof Int128 first && policies.onlyValue() instanceof Int128 policy) {
            boolean fromJanuary = policy.signum() != 0;
            return cyclic(
                    days,
                    day -> yearOfWeek(day, first.low(), fromJanuary),
                    day -> week(day, first.low(), fromJanuary),
                    54);
        }
        return Bounds.UNKNOWN;
    }

    /** The Monday that begins the ISO year. */
    @NeverFails
    @Monotonic
    public static long startOfIsoYear(long year) {
        return startOfWeek(Civil.days(year, 1, 4), 1);
    }

    private static long startOfWeek(long days, long firstDay) {
        return days - Math.floorMod(Civil.weekday(days) - firstDay, 7);
    }

    /** The range of a field that counts from 1 within each cycle. */
    private static Bounds cyclic(Bounds days, LongUnaryOperator cycle, LongUnaryOperator field, int last) {
        return days.min() instanceof Int128 min
                        && days.max() instanceof Int128 max
                        && cycle.applyAsLong(min.low()) == cycle.applyAsLong(max.low())
                ? Bounds.between(field.applyAsLong(min.low()), field.applyAsLong(max.low()))
                : Bounds.between(1, last);
    }

    @NeverFails
    @Monotonic
    public static long monthsSinceEpoch(long days) {
        Civil.Fields date = Civil.fields(days);
        return (date.year() - 1970) * 12 + date.month() - 1;
    }

    @NeverFails
    @Monotonic
    public static long startOfMonth(long monthsSinceEpoch) {
        return Civil.days(1970 + Math.floorDiv(monthsSinceEpoch, 12), Math.floorMod(monthsSinceEpoch, 12) + 1, 1);
    }

    @Monotonic({0, 1})
    public static long addDays(long days, long more) {
        return Civil.checked(days + Math.clamp(more, -4 * Civil.MAX_DAYS, 4 * Civil.MAX_DAYS));
    }

    /** A day that the new month lacks becomes its last, and with {@code keepEnd} so does the old month's last. */
    @Monotonic({0, 1})
    public static long addMonths(long days, long months, boolean keepEnd) {
        Civil.Fields date = Civil.fields(days);
        long index = date.month() - 1 + Math.clamp(months, -2 * MAX_MONTHS, 2 * MAX_MONTHS);
        long year = date.year() + Math.floorDiv(index, 12);
        int month = Math.floorMod(index, 12) + 1;
        int last = Civil.monthLength(year, month);
        boolean atEnd = keepEnd && date.day() == Civil.monthLength(date.year(), date.month());
        return Civil.checked(Civil.days(year, month, atEnd ? last : Math.min(date.day(), last)));
    }
}
