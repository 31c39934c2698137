package dev.firn.functions.string;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.function.UnaryOperator;

/** A change of case, made on a text's bytes wherever each character keeps its width. */
final class Casing {
    private static final int FIRST_OF_TWO_BYTES = 0x80;
    private static final int FIRST_OF_THREE_BYTES = 0x800;

    /** Its small form depends on its place in the word. */
    private static final char CAPITAL_SIGMA = 'Σ';

    private final UnaryOperator<String> rule;
    private final long toFirst;
    private final long pastLast;

    /** For each character of two bytes, the one that it becomes, or 0 if there is no such one. */
    private final char[] changed = new char[FIRST_OF_THREE_BYTES];

    /** {@code firstLetter} starts the ASCII letters that the rule changes. */
    Casing(char firstLetter, UnaryOperator<String> rule) {
        this.rule = rule;
        toFirst = ByteSearch.repeated((byte) (0x80 - firstLetter));
        pastLast = ByteSearch.repeated((byte) (0x80 - firstLetter - 26));
        for (char character = FIRST_OF_TWO_BYTES; character < FIRST_OF_THREE_BYTES; character++) {
            Bytes result = Bytes.of(rule.apply(String.valueOf(character)));
            boolean isSimple = result.length() == 2 && result.at(0) < 0 && character != CAPITAL_SIGMA;
            changed[character] = isSimple ? (char) Utf8.codePointAt(result, 0) : 0;
        }
    }

    Bytes apply(Bytes text, BytesBuilder out) {
        Bytes copy = out.clear().put(text).view();
        byte[] array = copy.array();
        ByteSearch.putWord(array, copy.length(), 0);
        long seen = 0;
        for (int at = 0; at < copy.length(); at += Long.BYTES) {
            // Each sum carries into a byte's top bit from some letter on.
            long word = ByteSearch.word(array, at);
            long low = word & ~ByteSearch.HIGH_BITS;
            long letters = ((low + toFirst) ^ (low + pastLast)) & ~word & ByteSearch.HIGH_BITS;
            ByteSearch.putWord(array, at, word ^ (letters >>> 2));
            seen |= word;
        }
        if ((seen & ByteSearch.HIGH_BITS) != 0 && !changeBeyondAscii(array, copy.length())) {
            out.clear().put(rule.apply(new String(text.array(), text.offset(), text.length(), StandardCharsets.UTF_8)));
        }
        return out.view();
    }

    /** Tells whether it could. */
    private boolean changeBeyondAscii(byte[] array, int length) {
        for (int at = 0; at < length; ) {
            long highBits = ByteSearch.word(array, at) & ByteSearch.HIGH_BITS;
            at += Long.numberOfTrailingZeros(highBits) >> 3;
            if (highBits != 0) {
                int character = Utf8.codePointAt(Bytes.of(array), at);
                if (character >= FIRST_OF_THREE_BYTES ? hasCase(character) : changed[character] == 0) {
                    return false;
                } else if (character < FIRST_OF_THREE_BYTES) {
                    array[at] = (byte) (0xC0 | (changed[character] >> 6));
                    array[at + 1] = (byte) (0x80 | (changed[character] & 0x3F));
                }
                at += Utf8.width(array[at]);
            }
        }
        return true;
    }

    private static boolean hasCase(int character) {
        return Character.isLowerCase(character) || Character.isUpperCase(character) || Character.isTitleCase(character);
    }
}
