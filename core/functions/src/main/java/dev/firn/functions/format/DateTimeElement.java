package dev.firn.functions.format;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a date and time format.
 *
 * @param digits how many are written, with leading zeros; for a literal, its bytes
 * @param text what a literal stands for, or the separator within an offset
 */
record DateTimeElement(Field field, int digits, String text) {
    /** What an element stands for. The first seven are in order of significance. */
    enum Field {
        YEAR,
        MONTH,
        DAY,
        HOUR,
        MINUTE,
        SECOND,
        FRACTION,
        SHORT_YEAR,
        MONTH_NAME,
        WEEKDAY,
        HOUR_OF_HALF_DAY,
        HALF_DAY,
        OFFSET,
        OFFSET_HOUR,
        OFFSET_MINUTE,
        LITERAL
    }

    /** A month name's {@code digits}, when it is not shortened. */
    static final int FULL_NAME = 9;

    private static final int LONGEST_SPELLING = 7;

    static List<DateTimeElement> parse(String format) {
        List<DateTimeElement> elements = new ArrayList<>();
        int at = 0;
        while (at < format.length()) {
            if (format.charAt(at) == '"') {
                int close = format.indexOf('"', at + 1);
                int end = close < 0 ? format.length() : close;
                elements.add(literal(format.substring(at + 1, end)));
                at = end + 1;
                continue;
            }
            int length = Math.min(LONGEST_SPELLING, format.length() - at) + 1;
            DateTimeElement element = null;
            while (element == null && --length > 0) {
                element = spelt(format.substring(at, at + length).toUpperCase(Locale.ROOT));
            }
            if (element != null && element.isShort() && isInsideWord(format, at, at + length, elements)) {
                element = null;
            }
            length = element == null ? Character.charCount(format.codePointAt(at)) : length;
            elements.add(element == null ? literal(format.substring(at, at + length)) : element);
            at += length;
        }
        return List.copyOf(elements);
    }

    /** Whether it is a literal of just that byte. */
    boolean isCharacter(int character) {
        return digits == 1 && text.charAt(0) == character;
    }

    private boolean isShort() {
        return digits == 1 && field != Field.FRACTION;
    }

    /** Elements of one or two letters would otherwise be found in plain words, such as "hours". */
    private static boolean isInsideWord(String format, int from, int to, List<DateTimeElement> before) {
        boolean afterLetter = from > 0
                && Character.isLetter(format.charAt(from - 1))
                && format.charAt(from - 1) != 'T'
                && before.getLast().field == Field.LITERAL;
        return afterLetter
                || (to < format.length()
                        && Character.isLetter(format.charAt(to))
                        && "YMDHSPFT".indexOf(Character.toUpperCase(format.charAt(to))) < 0);
    }

    private static @Nullable DateTimeElement spelt(String spelling) {
        return switch (spelling) {
            case "YYYY", "UUUU" -> of(Field.YEAR, 4);
            case "YY", "Y" -> of(Field.SHORT_YEAR, spelling.length());
            case "MM" -> of(Field.MONTH, 2);
            case "MO" -> of(Field.MONTH, 1);
            case "MON" -> of(Field.MONTH_NAME, 3);
            case "MMMM" -> of(Field.MONTH_NAME, FULL_NAME);
            case "DD", "D" -> of(Field.DAY, spelling.length());
            case "DY" -> of(Field.WEEKDAY, 3);
            case "HH24", "HH" -> of(Field.HOUR, 2);
            case "H24", "H" -> of(Field.HOUR, 1);
            case "HH12", "H12" -> of(Field.HOUR_OF_HALF_DAY, spelling.length() - 2);
            case "AM", "PM", "P" -> of(Field.HALF_DAY, spelling.length());
            case "MI" -> of(Field.MINUTE, 2);
            case "ME" -> of(Field.MINUTE, 1);
            case "SS", "S" -> of(Field.SECOND, spelling.length());
            case "FF" -> of(Field.FRACTION, 9);
            case "FF0", "FF1", "FF2", "FF3", "FF4", "FF5", "FF6", "FF7", "FF8", "FF9" ->
                of(Field.FRACTION, spelling.charAt(2) - '0');
            case "TZH:TZM" -> new DateTimeElement(Field.OFFSET, 2, ":");
            case "TZHTZM" -> of(Field.OFFSET, 2);
            case "TZH" -> of(Field.OFFSET_HOUR, 2);
            case "TZM" -> of(Field.OFFSET_MINUTE, 2);
            default -> null;
        };
    }

    private static DateTimeElement of(Field field, int digits) {
        return new DateTimeElement(field, digits, "");
    }

    /** Holds each UTF-8 byte as one char, so that it is compared and copied as it is. */
    private static DateTimeElement literal(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return new DateTimeElement(Field.LITERAL, bytes.length, new String(bytes, StandardCharsets.ISO_8859_1));
    }
}
