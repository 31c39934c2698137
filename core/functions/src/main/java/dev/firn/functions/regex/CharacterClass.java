package dev.firn.functions.regex;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The characters that one piece of a pattern stands for. Java's matcher is asked once about each. */
final class CharacterClass {
    private final IntPredicate judge;

    /** By byte: whether it is an ASCII character of the class. */
    private final boolean[] plainMembers = new boolean[256];

    private final BitSet asked = new BitSet();
    private final BitSet members = new BitSet();

    final FirstBytes firstBytes;

    CharacterClass(IntPredicate judge) {
        this.judge = judge;
        for (int character = 0; character < 0x80; character++) {
            plainMembers[character] = judge.test(character);
        }
        firstBytes = FirstBytes.ofCharacters(character -> plainMembers[character]);
    }

    /** {@code source} is in Java's syntax, and matches one character. */
    static CharacterClass parse(String source, int flags) {
        Matcher matcher = Pattern.compile(source, flags).matcher("");
        return new CharacterClass(
                character -> matcher.reset(Character.toString(character)).matches());
    }

    boolean has(int character) {
        if (!asked.get(character)) {
            asked.set(character);
            members.set(character, judge.test(character));
        }
        return members.get(character);
    }

    boolean hasCharacterAt(byte[] text, int at) {
        return text[at] >= 0 ? plainMembers[text[at]] : has(Utf8.codePointAt(Bytes.of(text), at));
    }

    /** The end of the run of members that starts at {@code from}. */
    int skip(byte[] text, int from, int end) {
        boolean[] known = plainMembers;
        int at = from;
        while (true) {
            while (at < end && known[text[at] & 0xFF]) {
                at++;
            }
            if (at == end || !hasCharacterAt(text, at)) {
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
}
