package dev.firn.functions.pattern;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.routine.Interruption;

/** UTF-8 text as the characters that a matcher reads. Reading fails once the statement is cancelled. */
final class Subject implements CharSequence {
    private static final int READS_BETWEEN_CHECKS = 1 << 14;

    private Bytes text = Bytes.EMPTY;
    private boolean ascii;
    private int length;
    private int reads;
    // Only for text that is not ASCII.
    private char[] chars = {};
    private int[] bytePositions = {};

    void reset(Bytes newText) {
        text = newText;
        length = text.length();
        ascii = Utf8.length(text) == length;
        if (!ascii) {
            decode();
        }
    }

    private void decode() {
        if (chars.length <= text.length()) {
            chars = new char[text.length() + 64];
            bytePositions = new int[chars.length];
        }
        length = 0;
        for (int at = 0; at < text.length(); at += Utf8.width(text.at(at))) {
            bytePositions[length] = at;
            bytePositions[length + 1] = at;
            length += Character.toChars(Utf8.codePointAt(text, at), chars, length);
        }
        bytePositions[length] = text.length();
    }

    int bytePosition(int index) {
        return ascii ? index : bytePositions[index];
    }

    /** The index that many characters after another, which may lie past the end. */
    int advance(int from, long characters) {
        int index = from;
        for (long left = characters; left > 0 && index <= length; left--) {
            index += !ascii && index < length && Character.isHighSurrogate(chars[index]) ? 2 : 1;
        }
        return index;
    }

    @Override
    public int length() {
        countRead();
        return length;
    }

    @Override
    public char charAt(int index) {
        countRead();
        return ascii ? (char) text.at(index) : chars[index];
    }

    private void countRead() {
        if ((++reads & (READS_BETWEEN_CHECKS - 1)) == 0) {
            Interruption.check();
        }
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.slice(bytePosition(start), bytePosition(end)).toString();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
