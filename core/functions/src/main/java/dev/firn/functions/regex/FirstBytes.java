package dev.firn.functions.regex;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What the text must go on with for some steps to succeed: one of a set of bytes, or perhaps nothing more. */
final class FirstBytes {
    private static final int FIRST_LEAD = 0xC0;
    private static final List<FirstBytes> SINGLES = IntStream.range(0, 256)
            .mapToObj(only -> new FirstBytes(value -> value == only, false))
            .toList();

    static final FirstBytes END = new FirstBytes(_ -> false, true);
    static final FirstBytes ANY = ofCharacters(_ -> true).or(END);

    private final boolean[] allowed = new boolean[256];
    private final boolean allowsEnd;

    private FirstBytes(IntPredicate allows, boolean allowsEnd) {
        this.allowsEnd = allowsEnd;
        for (int value = 0; value < allowed.length; value++) {
            allowed[value] = allows.test(value);
        }
    }

    static FirstBytes of(byte only) {
        return SINGLES.get(only & 0xFF);
    }

    /** Those ASCII characters, and all others. */
    static FirstBytes ofCharacters(IntPredicate isMember) {
        return new FirstBytes(value -> value < 0x80 ? isMember.test(value) : value >= FIRST_LEAD, false);
    }

    FirstBytes or(FirstBytes other) {
        FirstBytes both = new FirstBytes(value -> allowed[value] || other.allowed[value], allowsEnd || other.allowsEnd);
        // A repeat that is written out gives the same set again and again.
        return both.allowsEnd == other.allowsEnd && Arrays.equals(both.allowed, other.allowed) ? other : both;
    }

    boolean sharesByteWith(FirstBytes other) {
        return IntStream.range(0, allowed.length).anyMatch(value -> allowed[value] && other.allowed[value]);
    }

    boolean allows(byte[] text, int at, int end) {
        return at == end ? allowsEnd : has(text[at]);
    }

    private boolean has(byte value) {
        return allowed[value & 0xFF];
    }

    /** The first position from there on that it allows, or -1. */
    int firstFrom(byte[] text, int from, int end) {
        int at = from;
        while (at < end && !has(text[at])) {
            at++;
        }
        return at < end || allowsEnd ? at : -1;
    }

    /** The last position from {@code from} to {@code to} that it allows, or else one before them. */
    int lastWithin(byte[] text, int from, int to, int end) {
        int at = to == end && !allowsEnd ? to - 1 : to;
        while (at >= from && at < end && !has(text[at])) {
            at--;
        }
        return at;
    }
}
