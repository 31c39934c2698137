package dev.firn.functions.format;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.functions.calendar.Civil;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.format.DateTimeElement.Field;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Reads text in a format of padded numbers and ASCII literals, such as DD/MM/YYYY, where each field has its place. */
record FixedLayout(
        int length,
        int year,
        int month,
        int day,
        int hour,
        int minute,
        int second,
        Literals first,
        Literals middle,
        Literals last) {
    /** The text is laid out otherwise, or is no date. The scanner decides which. */
    static final long NO_MATCH = Long.MIN_VALUE;

    private static final int ABSENT = -1;

    /** Three words cover the text: its first, middle and last eight bytes. */
    private static final int LONGEST = 3 * Long.BYTES;

    /** The bytes that stand between the fields, among eight from that place on. */
    record Literals(int place, long mask, long word) {
        static Literals at(int place, Bytes template) {
            long word = ByteSearch.word(template.array(), template.offset() + place);
            return new Literals(place, ~((ByteSearch.matches(word, 0) >>> 7) * 0xFF), word);
        }

        long differences(Bytes text) {
            return (ByteSearch.word(text.array(), text.offset() + place) & mask) ^ word;
        }
    }
    /** Empty unless the format has a whole date, and nothing of a varying width. */
    static Optional<FixedLayout> of(List<DateTimeElement> format) {
        Map<Field, Integer> places = new EnumMap<>(Field.class);
        BytesBuilder template = new BytesBuilder();
        for (DateTimeElement element : format) {
            if (element.field() == Field.LITERAL && element.text().matches("[ -~&&[^0-9]]*")) {
                template.put(element.text());
            } else if (element.field().compareTo(Field.SECOND) <= 0
                    && element.digits() == (element.field() == Field.YEAR ? 4 : 2)
                    && places.put(element.field(), template.size()) == null) {
                template.put(Bytes.of(new byte[element.digits()]));
            } else {
                return Optional.empty();
            }
        }
        if (template.size() > LONGEST || !places.keySet().containsAll(EnumSet.range(Field.YEAR, Field.DAY))) {
            return Optional.empty();
        }
        ToIntFunction<Field> place = field -> places.getOrDefault(field, ABSENT);
        int lastWord = template.size() - Long.BYTES;
        return Optional.of(new FixedLayout(
                template.size(),
                place.applyAsInt(Field.YEAR),
                place.applyAsInt(Field.MONTH),
                place.applyAsInt(Field.DAY),
                place.applyAsInt(Field.HOUR),
                place.applyAsInt(Field.MINUTE),
                place.applyAsInt(Field.SECOND),
                Literals.at(0, template.view()),
                Literals.at(lastWord / 2, template.view()),
                Literals.at(lastWord, template.view())));
    }
    /** Since 1970. */
    long seconds(Bytes text) {
        if (text.length() != length
                || (first.differences(text) | middle.differences(text) | last.differences(text)) != 0) {
            return NO_MATCH;
        }
        int century = twoDigits(text, year);
        int years = twoDigits(text, year + 2);
        int months = twoDigits(text, month);
        int days = twoDigits(text, day);
        int hours = twoDigits(text, hour);
        int minutes = twoDigits(text, minute);
        int seconds = twoDigits(text, second);
        boolean valid = (century | years | (months - 1) | (12 - months) | (days - 1)) >= 0
                && (hours | minutes | seconds | (23 - hours) | (59 - minutes) | (59 - seconds)) >= 0
                && (days <= 28 || days <= Civil.monthLength(century * 100L + years, months));
        return valid
                ? Civil.days(century * 100L + years, months, days) * Timestamps.SECONDS_PER_DAY
                        + hours * 3600L
                        + minutes * 60L
                        + seconds
                : NO_MATCH;
    }

    /** Negative unless both are digits. */
    private static int twoDigits(Bytes text, int at) {
        if (at == ABSENT) {
            return 0;
        }
        int tens = text.at(at) - '0';
        int ones = text.at(at + 1) - '0';
        return (tens * 10 + ones) | ((tens | ones | (9 - tens) | (9 - ones)) >> 31);
    }
}
