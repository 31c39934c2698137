package dev.firn.functions.regex;

import java.util.function.IntPredicate;
import java.util.List;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The characters that one piece of a pattern stands for. Java's matcher is asked once about each. */
final class CharacterClass {
    private static final byte MEMBER = 1;
    private static final byte STRANGER = 2;

    private final IntPredicate judge;

    /** By byte: the verdict on an ASCII character, or 0 where there is none yet. */
    private final byte[] verdicts = new byte[256];

    private final BitSet asked = new BitSet();
    private final BitSet members = new BitSet();

    CharacterClass(IntPredicate judge) {
        this.judge = judge;
    }

    /** {@code source} is in Java's syntax, and matches one character. */
    static CharacterClass parse(String source, int flags) {
        Matcher matcher = Pattern.compile(source, flags).matcher("");
        return new CharacterClass(
                character -> matcher.reset(Character.toString(character)).matches());
    }

    static CharacterClass anyOf(List<CharacterClass> parts) {
        return parts.size() == 1
                ? parts.getFirst()
                : new CharacterClass(character -> parts.stream().anyMatch(part -> part.judge.test(character)));
    }

    boolean hasCharacterAt(byte[] text, int at) {
        byte verdict = verdicts[text[at] & 0xFF];
        return verdict == MEMBER || (verdict == 0 && decide(text, at));
    }

    /** Says no for a byte beyond ASCII, or one that has not come up yet. */
    boolean surelyLacks(int character) {
        return character >= 0 && verdicts[character] == STRANGER;
    }

    /** The end of the run of members, or of other characters, that starts at {@code from}. */
    int skip(byte[] text, int from, int end, boolean wanted) {
        byte[] known = verdicts;
        byte skipped = wanted ? MEMBER : STRANGER;
        int at = from;
        while (true) {
            while (at < end && known[text[at] & 0xFF] == skipped) {
                at++;
            }
            if (at == end || hasCharacterAt(text, at) != wanted) {
                return at;
            }
            at += Utf8.width(text[at]);
        }
    }

    /** The start of the run of members that ends at {@code end}. */
    int skipBack(byte[] text, int from, int end) {
        int run = end;
        for (int at = end - 1; at >= from; at--) {
            if (!Utf8.isContinuation(text[at])) {
                if (!hasCharacterAt(text, at)) {
                    break;
                }
                run = at;
            }
        }
        return run;
    }

    private boolean decide(byte[] text, int at) {
        int codePoint = Utf8.codePointAt(Bytes.of(text), at);
        if (!asked.get(codePoint)) {
            asked.set(codePoint);
            members.set(codePoint, judge.test(codePoint));
        }
        boolean member = members.get(codePoint);
        if (text[at] >= 0) {
            verdicts[codePoint] = member ? MEMBER : STRANGER;
        }
        return member;
    }
}
