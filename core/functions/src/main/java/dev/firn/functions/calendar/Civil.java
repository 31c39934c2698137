package dev.firn.functions.calendar;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import java.math.BigInteger;
import java.util.List;

/** The proleptic Gregorian calendar, on days since 1970. */
public final class Civil {
    /** Dates lie within this many days of 1970, which is about a million years. */
    public static final long MAX_DAYS = 365_000_000;

    private static final int DAYS_PER_ERA = 146_097;
    private static final long ERA_RECIPROCAL = BigInteger.ONE
                    .shiftLeft(Long.SIZE + 16)
                    .divide(BigInteger.valueOf(DAYS_PER_ERA))
                    .longValueExact()
            + 1;

    /** Counting from a 1 March whole eras back keeps every term positive, with leap days at the ends of years. */
    private static final long ERAS_BACK = 25_000;

    private static final long DAYS_BACK = 719_468 + ERAS_BACK * DAYS_PER_ERA;
    private static final List<String> MONTHS = List.of(
            "January February March April May June July August September October November December".split(" ", -1));
    private static final List<String> WEEKDAYS =
            List.of("Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ", -1));

    private Civil() {}

    /** A year, month and day. The JIT removes it once a call is inlined. */
    public record Fields(long year, int month, int day) {}

    public static Fields fields(long days) {
        long quarterDays = 4 * (days + DAYS_BACK) + 3;
        // These products and shifts are divisions, by 146,097, 1,461 and 30.6, that are exact for all dates.
        long century = Math.multiplyHigh(quarterDays, ERA_RECIPROCAL) >>> 16;
        long inCentury = (quarterDays - century * DAYS_PER_ERA) | 3;
        int year = (int) ((inCentury * 2_939_745) >>> 32);
        int dayOfYear = (int) (inCentury - year * 1461L) >> 2;
        int month = (2141 * dayOfYear + 1305) >>> 16;
        int day = dayOfYear - ((979 * month + 18) >>> 5) + 1;
        int nextYear = month >= 10 ? 1 : 0;
        return new Fields(100 * century + year + nextYear - 400 * ERAS_BACK, month + 3 - 12 * nextYear, day);
    }

    public static long days(long year, int month, int day) {
        int previousYear = month <= 2 ? 1 : 0;
        long years = year - previousYear + 400 * ERAS_BACK;
        long century = years / 100;
        int dayOfYear = ((979 * (month - 3 + 12 * previousYear) + 18) >> 5) + day - 1;
        return ((1461 * years) >> 2) - century + (century >> 2) + dayOfYear - DAYS_BACK;
    }

    public static int monthLength(long year, int month) {
        if (month == 2) {
            return (year & 3) == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        }
        return 30 + ((month + (month >> 3)) & 1);
    }

    /** From 0 for Sunday. */
    public static int weekday(long days) {
        return Math.floorMod(days + 4, 7);
    }

    public static List<String> monthNames() {
        return MONTHS;
    }

    public static List<String> weekdayNames() {
        return WEEKDAYS;
    }

    public static long checked(long days) {
        if (days > MAX_DAYS || days < -MAX_DAYS) {
            throw outOfRange();
        }
        return days;
    }

    public static FirnException outOfRange() {
        return ErrorCode.BAD_DATE.error("Date or timestamp is out of range: it is about a million years from 1970");
    }
}
