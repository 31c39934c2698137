package dev.firn.functions.format;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Digits;
import dev.firn.functions.calendar.Civil;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.format.DateTimeElement.Field;
import java.util.List;
import java.util.stream.Stream;

/** Reads the fields of one date or time from text, and holds them until the next. */
final class DateTimeScanner {
    static final int NO_OFFSET = Integer.MIN_VALUE;

    private static final List<List<DateTimeElement>> AUTO_DATES = Stream.of(
                    "YYYY-MM-DD",
                    "MM/DD/YYYY",
                    "DD-MON-YYYY",
                    "DY, DD MON YYYY",
                    "YYYY/MM/DD",
                    "DD MON YYYY",
                    "MON DD, YYYY",
                    "DY MON DD HH24:MI:SS TZHTZM YYYY")
            .map(DateTimeElement::parse)
            .toList();

    private Bytes text = Bytes.EMPTY;
    private int at;
    private boolean failed;
    private boolean shortYear;
    private int yearDigits;
    private int year;
    private int month;
    private int day;
    private int hour;
    private int minute;
    private int second;
    private int nano;
    private int offset;

    long days(int centuryStart) {
        return Civil.days(shortYear ? centuryStart + Math.floorMod(year - centuryStart, 100) : year, month, day);
    }

    long nanoOfDay() {
        return (hour * 3600 + minute * 60 + second) * Timestamps.SECOND + nano;
    }

    /** In minutes, or {@link #NO_OFFSET}. */
    int offset() {
        return offset;
    }

    boolean read(Bytes value, List<DateTimeElement> format) {
        start(value);
        elements(format);
        return isComplete();
    }

    boolean readAutoTime(Bytes value) {
        start(value);
        clock(true);
        return isComplete();
    }

    boolean readAutoTimestamp(Bytes value) {
        for (int index = 0; index < AUTO_DATES.size(); index++) {
            start(value);
            elements(AUTO_DATES.get(index));
            // A shorter year would be a guess, both at the century and at the order of the fields.
            if (!failed && yearDigits == 4) {
                if (skip('T') || skipSpaces()) {
                    clock(false);
                }
                return isComplete();
            }
        }
        return false;
    }

    private void start(Bytes value) {
        text = value;
        at = 0;
        failed = false;
        shortYear = false;
        yearDigits = 0;
        year = 1970;
        month = 1;
        day = 1;
        hour = 0;
        minute = 0;
        second = 0;
        nano = 0;
        offset = NO_OFFSET;
    }

    private boolean isComplete() {
        return !failed
                && at == text.length()
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Civil.monthLength(year, month)
                && hour < 24
                && minute < 60
                && second < 60;
    }

    private void clock(boolean needsMinutes) {
        hour = number(2);
        if (skip(':')) {
            minute = number(2);
            if (skip(':')) {
                second = number(2);
                if (skip('.')) {
                    fraction();
                }
            }
        } else {
            failed |= needsMinutes;
        }
        skipSpaces();
        if (Ascii.hasWord(text, at, "AM", 2) || Ascii.hasWord(text, at, "PM", 2)) {
            hour = inHalfDay(halfDay(2));
            skipSpaces();
        }
        if (at < text.length()) {
            offset(true);
        }
    }

    private void elements(List<DateTimeElement> format) {
        int halfDay = -1;
        for (int index = 0; index < format.size() && !failed; index++) {
            DateTimeElement element = format.get(index);
            int next = peek();
            if (element.field() != Field.LITERAL) {
                if (next == ' ') {
                    skipSpaces();
                }
            } else if (next != ' ' && element.isCharacter(next)) {
                at++;
                continue;
            }
            int start = at;
            switch (element.field()) {
                case LITERAL -> {
                    boolean fractionNext =
                            index + 1 < format.size() && format.get(index + 1).field() == Field.FRACTION;
                    if (fractionNext && peek() != '.' && element.text().equals(".")) {
                        index++;
                    } else {
                        literal(element.text());
                    }
                }
                case YEAR -> {
                    year = number(4);
                    yearDigits = at - start;
                }
                case SHORT_YEAR -> {
                    year = number(2);
                    shortYear = true;
                }
                case MONTH -> month = number(2);
                case MONTH_NAME -> month = name(Civil.monthNames()) + 1;
                case DAY -> day = number(2);
                case WEEKDAY -> name(Civil.weekdayNames());
                case HOUR, HOUR_OF_HALF_DAY -> hour = number(2);
                case HALF_DAY -> halfDay = halfDay(element.digits());
                case MINUTE -> minute = number(2);
                case SECOND -> second = number(2);
                case FRACTION -> fraction();
                case OFFSET, OFFSET_HOUR -> offset(false);
                case OFFSET_MINUTE ->
                    offset = offset == NO_OFFSET ? minutes() : offset + (offset < 0 ? -1 : 1) * minutes();
            }
        }
        hour = halfDay < 0 ? hour : inHalfDay(halfDay);
    }

    private void literal(String expected) {
        for (int index = 0; index < expected.length(); index++) {
            if (expected.charAt(index) == ' ') {
                failed |= !skipSpaces() && (at == 0 || text.at(at - 1) != ' ');
            } else if (peek() == expected.charAt(index)
                    || Character.toLowerCase(peek()) == Character.toLowerCase(expected.charAt(index))) {
                at++;
            } else {
                failed = true;
            }
        }
    }

    private int name(List<String> names) {
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            if (Ascii.hasWord(text, at, name, 3)) {
                at += Ascii.hasWord(text, at, name, name.length()) ? name.length() : 3;
                return index;
            }
        }
        failed = true;
        return 0;
    }

    /** The hours before the half day that is named. */
    private int halfDay(int letters) {
        boolean afternoon = Ascii.hasWord(text, at, "PM", letters);
        failed |= !afternoon && !Ascii.hasWord(text, at, "AM", letters);
        at += letters;
        return afternoon ? 12 : 0;
    }

    private int inHalfDay(int hoursBefore) {
        failed |= hour > 12 && hoursBefore == 0;
        return hour > 12 ? hour : hour % 12 + hoursBefore;
    }

    private void fraction() {
        int start = at;
        nano = number(9);
        nano *= (int) Digits.powerOfTen(9 - (at - start));
        while (Ascii.isDigit(peek())) {
            at++;
        }
    }

    private void offset(boolean needsSign) {
        if (skip('Z') || skip('z')) {
            offset = 0;
        } else if (Ascii.hasWord(text, at, "UTC", 3) || Ascii.hasWord(text, at, "GMT", 3)) {
            offset = 0;
            at += 3;
        } else {
            boolean negative = skip('-');
            failed |= !negative && !skip('+') && needsSign;
            int hours = number(2);
            failed |= hours > 23;
            int minutes = skip(':') || Ascii.isDigit(peek()) ? minutes() : 0;
            offset = (negative ? -1 : 1) * (hours * 60 + minutes);
        }
    }

    private int minutes() {
        int minutes = number(2);
        failed |= minutes > 59;
        return minutes;
    }

    private int number(int mostDigits) {
        byte[] array = text.array();
        int start = text.offset() + at;
        int end = Math.min(text.end(), start + mostDigits);
        int next = start;
        int value = 0;
        for (; next < end && Ascii.isDigit(array[next]); next++) {
            value = value * 10 + array[next] - '0';
        }
        failed |= next == start;
        at += next - start;
        return value;
    }

    private int peek() {
        return at < text.length() ? text.at(at) & 0xFF : -1;
    }

    private boolean skip(char expected) {
        boolean found = peek() == expected;
        at += found ? 1 : 0;
        return found;
    }

    private boolean skipSpaces() {
        int start = at;
        while (peek() == ' ') {
            at++;
        }
        return at > start;
    }
}
