package dev.firn.functions.format;

import dev.firn.columnar.value.Bytes;

/** Small tests on the bytes of text. */
public final class Ascii {
    private static final int EXCERPT_BYTES = 200;

    private Ascii() {}

    static boolean isDigit(int character) {
        return (char) (character - '0') <= 9;
    }

    public static Bytes trim(Bytes text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.at(from))) {
            from++;
        }
        while (from < to && isSpace(text.at(to - 1))) {
            to--;
        }
        return text.slice(from, to);
    }

    private static boolean isSpace(byte character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    /** Whether the first {@code length} letters of a word stand at that position, in either case. */
    static boolean hasWord(Bytes text, int at, String word, int length) {
        if (at + length > text.length()) {
            return false;
        }
        for (int index = 0; index < length; index++) {
            if (Character.toLowerCase(text.at(at + index) & 0xFF) != Character.toLowerCase(word.charAt(index))) {
                return false;
            }
        }
        return true;
    }

    /** As much of a value as an error message should quote. */
    static String excerpt(Bytes text) {
        return text.length() <= EXCERPT_BYTES ? text.toString() : text.slice(0, EXCERPT_BYTES) + "...";
    }
}
