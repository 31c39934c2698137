package dev.firn.functions.string;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.SqlFunction;
import java.util.Locale;

/** Upper and lower case, by Unicode's rules and for no language in particular. */
public final class CaseConversion {
    private static final CharacterSet WORD_SEPARATORS =
            CharacterSet.of(Bytes.of(" \t\n\r\f\u000B!?@\"^#$&~_,.:;+-*%/|\\[](){}<>"));

    private CaseConversion() {}

    @NeverFails
    @SqlFunction(value = "UPPER(VARCHAR) -> VARCHAR", doc = "The text in upper case.")
    public static Bytes upper(Bytes text, Scratch out) {
        return Utf8.isAscii(text)
                ? flipLetters(text, 'a', out)
                : Bytes.of(text.toString().toUpperCase(Locale.ROOT));
    }

    @NeverFails
    @SqlFunction(value = "LOWER(VARCHAR) -> VARCHAR", doc = "The text in lower case.")
    public static Bytes lower(Bytes text, Scratch out) {
        return Utf8.isAscii(text)
                ? flipLetters(text, 'A', out)
                : Bytes.of(text.toString().toLowerCase(Locale.ROOT));
    }

    /** One spelling for texts that differ only in case, with as many characters as the original. */
    @NeverFails
    public static Bytes fold(Bytes text, Scratch out) {
        if (Utf8.isAscii(text)) {
            return flipLetters(text, 'A', out);
        }
        out.clear();
        for (int at = 0; at < text.length(); at += Utf8.width(text.at(at))) {
            out.putCodePoint(Character.toLowerCase(Character.toUpperCase(Utf8.codePointAt(text, at))));
        }
        return out.view();
    }

    @NeverFails
    @SqlFunction(
            value = "INITCAP(VARCHAR) -> $1",
            doc = "Begins each word with a capital, and puts the rest in lower case.")
    public static Bytes capitalize(Bytes text, Scratch out) {
        return capitalizeAfter(text, WORD_SEPARATORS, out);
    }

    @NeverFails
    @SqlFunction("INITCAP(VARCHAR, separators VARCHAR) -> $1")
    public static Bytes capitalizeAfter(Bytes text, CharacterSet separators, Scratch out) {
        out.clear();
        boolean startsWord = true;
        for (int at = 0; at < text.length(); at += Utf8.width(text.at(at))) {
            int codePoint = Utf8.codePointAt(text, at);
            boolean separates = separators.hasCharacterAt(text, at);
            int converted = startsWord ? Character.toUpperCase(codePoint) : Character.toLowerCase(codePoint);
            out.putCodePoint(separates ? codePoint : converted);
            startsWord = separates;
        }
        return out.view();
    }

    private static Bytes flipLetters(Bytes text, char first, Scratch out) {
        out.clear().reserve(text.length() + (long) Long.BYTES);
        Bytes copy = out.put(text).view();
        byte[] array = copy.array();
        long toFirst = ByteSearch.repeated((byte) (0x80 - first));
        long pastLast = ByteSearch.repeated((byte) (0x80 - first - 26));
        for (int at = 0; at < copy.length(); at += Long.BYTES) {
            // Each sum carries into a byte's top bit from some letter on.
            long word = ByteSearch.word(array, at);
            ByteSearch.putWord(
                    array, at, word ^ ((((word + toFirst) ^ (word + pastLast)) & 0x8080808080808080L) >>> 2));
        }
        return copy;
    }
}
