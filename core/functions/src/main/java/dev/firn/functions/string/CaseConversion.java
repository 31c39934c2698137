package dev.firn.functions.string;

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

    private static final Casing UPPER = new Casing('a', text -> text.toUpperCase(Locale.ROOT));
    private static final Casing LOWER = new Casing('A', text -> text.toLowerCase(Locale.ROOT));
    private static final Casing FOLD = new Casing('A', text -> {
        int[] folded = text.codePoints()
                .map(Character::toUpperCase)
                .map(Character::toLowerCase)
                .toArray();
        return new String(folded, 0, folded.length);
    });

    private CaseConversion() {}

    @NeverFails
    @SqlFunction(value = "UPPER(VARCHAR) -> VARCHAR", doc = "The text in upper case.")
    public static Bytes upper(Bytes text, Scratch out) {
        return UPPER.apply(text, out);
    }

    @NeverFails
    @SqlFunction(value = "LOWER(VARCHAR) -> VARCHAR", doc = "The text in lower case.")
    public static Bytes lower(Bytes text, Scratch out) {
        return LOWER.apply(text, out);
    }

    /** One spelling for texts that differ only in case, with as many characters as the original. */
    @NeverFails
    public static Bytes fold(Bytes text, Scratch out) {
        return FOLD.apply(text, out);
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
}
