package dev.firn.functions.string;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import java.util.BitSet;

/** The characters of a text, for functions that take a list of them. */
public final class CharacterSet {
    private final BitSet members = new BitSet();
    private final boolean[] asciiMembers = new boolean[128];

    public static CharacterSet of(Bytes characters) {
        CharacterSet set = new CharacterSet();
        for (int codePoint : Utf8.codePoints(characters)) {
            if (codePoint < set.asciiMembers.length) {
                set.asciiMembers[codePoint] = true;
            } else {
                set.members.set(codePoint);
            }
        }
        return set;
    }

    boolean hasCharacterAt(Bytes text, int position) {
        byte first = text.at(position);
        return first >= 0 ? asciiMembers[first] : members.get(Utf8.codePointAt(text, position));
    }

    /** The end of the run of members, or of other characters, that starts at {@code from}. */
    int skip(Bytes text, int from, boolean members) {
        int position = from;
        while (position < text.length() && hasCharacterAt(text, position) == members) {
            position += Utf8.width(text.at(position));
        }
        return position;
    }
}
