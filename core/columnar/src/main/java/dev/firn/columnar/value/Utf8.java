package dev.firn.columnar.value;

/** Reads UTF-8 in place. Apart from {@link #firstInvalid}, the text must be valid. Positions count bytes. */
public final class Utf8 {

    private Utf8() {}

    public static boolean isContinuation(byte value) {
        return value < -64;
    }

    /** The number of bytes in the character that begins with this one. */
    public static int width(byte lead) {
        return lead >= 0 ? 1 : Integer.numberOfLeadingZeros(~lead << 24);
    }

    public static int codePointAt(Bytes text, int position) {
        byte lead = text.at(position);
        if (lead >= 0) {
            return lead;
        }
        int width = width(lead);
        int codePoint = lead & (0x7F >> width);
        for (int index = 1; index < width; index++) {
            codePoint = (codePoint << 6) | (text.at(position + index) & 0x3F);
        }
        return codePoint;
    }

    public static int[] codePoints(Bytes text) {
        int[] codePoints = new int[length(text)];
        for (int index = 0, position = 0; index < codePoints.length; index++) {
            codePoints[index] = codePointAt(text, position);
            position += width(text.at(position));
        }
        return codePoints;
    }

    /** The number of characters. */
    public static int length(Bytes text) {
        byte[] array = text.array();
        int continuations = 0;
        int at = text.offset();
        for (; at + 8 <= text.end(); at += 8) {
            long word = ByteSearch.word(array, at);
            continuations += Long.bitCount(word & ~(word << 1) & ByteSearch.HIGH_BITS);
        }
        long tail = ByteSearch.partOfWord(array, at, text.end() - at);
        return text.length() - continuations - Long.bitCount(tail & ~(tail << 1) & ByteSearch.HIGH_BITS);
    }
    /** The position that many characters further on, or the end of the text. */
    public static int advance(Bytes text, int from, long characters) {
        int position = from;
        long left = characters;
        while (left > 0 && position < text.length() && text.offset() + position <= text.array().length - Long.BYTES) {
            int ascii = Long.numberOfTrailingZeros(
                            ByteSearch.word(text.array(), text.offset() + position) & ByteSearch.HIGH_BITS)
                    >> 3;
            int taken = (int) Math.min(left, ascii);
            position += ascii == 0 ? width(text.at(position)) : taken;
            left -= Math.max(1, taken);
        }
        for (; left > 0 && position < text.length(); left--) {
            position += width(text.at(position));
        }
        return Math.min(position, text.length());
    }

    /** The position of the character before this position. */
    public static int previous(Bytes text, int position) {
        int at = position - 1;
        while (at > 0 && isContinuation(text.at(at))) {
            at--;
        }
        return at;
    }

    /** The position of the first byte that begins no valid character, or -1. */
    public static int firstInvalid(Bytes bytes) {
        int at = 0;
        while (at < bytes.length()) {
            if (at + 32 <= bytes.length() && isAscii32(bytes.array(), bytes.offset() + at)) {
                at += 32;
            } else if (bytes.at(at) >= 0) {
                at++;
            } else if (isValidSequence(bytes, at)) {
                at += width(bytes.at(at));
            } else {
                return at;
            }
        }
        return -1;
    }

    public static boolean isAscii(Bytes text) {
        long bits = 0;
        int at = text.offset();
        for (; at < text.end() - 7; at += 8) {
            bits |= ByteSearch.word(text.array(), at);
        }
        bits |= ByteSearch.partOfWord(text.array(), at, text.end() - at);
        return (bits & ByteSearch.HIGH_BITS) == 0;
    }

    private static boolean isAscii32(byte[] array, int at) {
        long bits = ByteSearch.word(array, at) | ByteSearch.word(array, at + 8);
        return ((bits | ByteSearch.word(array, at + 16) | ByteSearch.word(array, at + 24)) & ByteSearch.HIGH_BITS) == 0;
    }

    private static boolean isValidSequence(Bytes bytes, int at) {
        int width = width(bytes.at(at));
        if (width < 2 || width > 4 || at + width > bytes.length()) {
            return false;
        }
        for (int index = 1; index < width; index++) {
            if (!isContinuation(bytes.at(at + index))) {
                return false;
            }
        }
        int codePoint = codePointAt(bytes, at);
        return isCharacter(codePoint) && codePoint >= (width == 2 ? 0x80 : width == 3 ? 0x800 : 0x10000);
    }

    /** Whether UTF-8 can hold the code point. */
    public static boolean isCharacter(long codePoint) {
        return codePoint >= 0
                && codePoint <= Character.MAX_CODE_POINT
                && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE);
    }
}
