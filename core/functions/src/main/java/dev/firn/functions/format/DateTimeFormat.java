package dev.firn.functions.format;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.calendar.Civil;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.format.DateTimeElement.Field;
import dev.firn.functions.routine.NeverFails;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Writes dates, times and timestamps in one format. Used by one thread. */
public final class DateTimeFormat {
    private static final List<Field> BY_SIGNIFICANCE =
            List.of(Field.YEAR, Field.MONTH, Field.DAY, Field.HOUR, Field.MINUTE, Field.SECOND, Field.FRACTION);
    private static final Set<Field> WITHIN_MONTH =
            EnumSet.of(Field.YEAR, Field.SHORT_YEAR, Field.MONTH, Field.MONTH_NAME, Field.LITERAL);
    private static final int LONGEST_FIELD = 12;

    private final DateTimeElement[] elements;
    private final Step[] steps;
    private final byte[] buffer;

    /** An element, and up to a word of the literal that follows it. */
    private record Step(Field field, int digits, String text, long after, int afterLength) {}

    private DateTimeFormat(String format) {
        elements = DateTimeElement.parse(format).toArray(DateTimeElement[]::new);
        buffer = new byte[format.length() * LONGEST_FIELD + Long.BYTES];
        List<Step> joined = new ArrayList<>();
        for (DateTimeElement element : elements) {
            if (element.field() == Field.LITERAL
                    && !joined.isEmpty()
                    && joined.getLast().afterLength() + element.digits() < Long.BYTES) {
                Step last = joined.removeLast();
                long literal = ByteSearch.partOfWord(
                        element.text().getBytes(StandardCharsets.ISO_8859_1), 0, element.digits());
                joined.add(new Step(
                        last.field(),
                        last.digits(),
                        last.text(),
                        last.after() | (literal << (Byte.SIZE * last.afterLength())),
                        last.afterLength() + element.digits()));
            } else {
                joined.add(new Step(element.field(), element.digits(), element.text(), 0, 0));
            }
        }
        steps = joined.toArray(Step[]::new);
    }

    public static DateTimeFormat of(Bytes format) {
        return new DateTimeFormat(format.toString());
    }

    /** A clock reading in nanoseconds since 1970; a TIME is one on the first day. Valid until the next call. */
    @NeverFails
    public static Bytes format(Int128 wall, long offsetMinutes, DateTimeFormat format) {
        long days = Timestamps.toDate(wall);
        return format.write(days, wall.low() - days * Timestamps.DAY, (int) offsetMinutes);
    }

    public static Bounds formatRange(Bounds wall, Bounds offsetMinutes, Bounds formats) {
        if (!(wall.min() instanceof Int128 min
                && wall.max() instanceof Int128 max
                && formats.onlyValue() instanceof Bytes text)) {
            return Bounds.UNKNOWN;
        }
        DateTimeFormat format = of(text);
        Civil.Fields first = Civil.fields(Timestamps.toDate(min));
        Civil.Fields last = Civil.fields(Timestamps.toDate(max));
        boolean constant = first.year() == last.year()
                && first.month() == last.month()
                && Arrays.stream(format.elements).allMatch(element -> WITHIN_MONTH.contains(element.field()));
        return constant || (first.year() >= 0 && last.year() <= 9999 && format.keepsOrder())
                ? Bounds.between(format(min, 0, format).copy(), format(max, 0, format))
                : Bounds.UNKNOWN;
    }

    public boolean showsOnlyDate() {
        return Arrays.stream(elements)
                .map(DateTimeElement::field)
                .allMatch(field -> WITHIN_MONTH.contains(field) || field == Field.DAY || field == Field.WEEKDAY);
    }

    /** Whether its fields have fixed widths and run from the year down without a gap. */
    private boolean keepsOrder() {
        int next = 0;
        for (DateTimeElement element : elements) {
            if (element.field() != Field.LITERAL
                    && (BY_SIGNIFICANCE.indexOf(element.field()) != next++ || element.digits() < 2)) {
                return false;
            }
        }
        return true;
    }

    private Bytes write(long days, long nanoOfDay, int offset) {
        Civil.Fields date = Civil.fields(days);
        int second = (int) (nanoOfDay / Timestamps.SECOND);
        int at = 0;
        for (Step element : steps) {
            int digits = element.digits();
            at = switch (element.field()) {
                case LITERAL -> text(at, element.text(), digits);
                case YEAR -> number(date.year() < 0 ? text(at, "-", 1) : at, (int) Math.abs(date.year()), digits);
                case SHORT_YEAR -> number(at, Math.floorMod(date.year(), 100), digits);
                case MONTH -> number(at, date.month(), digits);
                case MONTH_NAME -> text(at, Civil.monthNames().get(date.month() - 1), digits);
                case DAY -> number(at, date.day(), digits);
                case WEEKDAY -> text(at, Civil.weekdayNames().get(Civil.weekday(days)), digits);
                case HOUR -> number(at, second / 3600, digits);
                case HOUR_OF_HALF_DAY -> number(at, (second / 3600 + 11) % 12 + 1, digits);
                case HALF_DAY -> text(at, second < 12 * 3600 ? "AM" : "PM", digits);
                case MINUTE -> number(at, second / 60 % 60, digits);
                case SECOND -> number(at, second % 60, digits);
                case FRACTION -> number(at, (int) (nanoOfDay % Timestamps.SECOND), 9) - 9 + digits;
                case OFFSET ->
                    offset == 0
                            ? text(at, "Z", 1)
                            : number(text(offsetHour(at, offset), element.text(), 1), Math.abs(offset) % 60, 2);
                case OFFSET_HOUR -> offsetHour(at, offset);
                case OFFSET_MINUTE -> number(at, Math.abs(offset) % 60, digits);
            };
            ByteSearch.putWord(buffer, at, element.after());
            at += element.afterLength();
        }
        return new Bytes(buffer, 0, at);
    }

    // Each of these writes at a position, and gives the one after.

    private int offsetHour(int at, int minutes) {
        return number(text(at, minutes < 0 ? "-" : "+", 1), Math.abs(minutes) / 60, 2);
    }

    private int text(int at, String text, int most) {
        int length = Math.min(most, text.length());
        for (int index = 0; index < length; index++) {
            buffer[at + index] = (byte) text.charAt(index);
        }
        return at + length;
    }

    private int number(int at, int value, int leastDigits) {
        if (leastDigits == 4 && value < 10_000) {
            return twoDigits(twoDigits(at, value / 100), value % 100);
        }
        return leastDigits == 2 && value < 100 ? twoDigits(at, value) : anyDigits(at, value, leastDigits);
    }

    private int twoDigits(int at, int value) {
        int tens = (value * 103) >>> 10;
        ByteSearch.putWord(buffer, at, ('0' + tens) | (('0' + value - 10 * tens) << Byte.SIZE));
        return at + 2;
    }

    private int anyDigits(int at, int value, int leastDigits) {
        int digits = leastDigits;
        while (value >= Digits.powerOfTen(digits)) {
            digits++;
        }
        int rest = value;
        for (int index = at + digits - 1; index >= at; index--, rest /= 10) {
            buffer[index] = (byte) ('0' + rest % 10);
        }
        return at + digits;
    }
}
