package dev.firn.engine.compile;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The constants of an IN list. */
public final class ValueSet {
    /** Some multiplier is all but sure to give each of this many a place of its own. */
    static final int SHORT_LIST = 48;

    private static final int MAX_ATTEMPTS = 32;
    private static final int MIN_PLACES = 1024;

    private final Set<Value> values;
    /** Open addressing over those that fit a long. An empty place holds {@code absent}, which is no member. */
    private final long[] table;

    private final long absent;
    private final int shift;
    private long multiplier;

    /** Whether every member is in the first place tried, so that a look-up needs no branch. */
    private boolean isPerfect;

    ValueSet(List<Value> sortedCandidates) {
        values = new HashSet<>(sortedCandidates);
        long[] members = sortedCandidates.stream()
                .filter(value -> !(value instanceof Int128 integer) || integer.fitsLong())
                .mapToLong(value -> switch (value) {
                    case Real(double real) -> Real.toOrderedBits(real);
                    case Int128 integer -> integer.low();
                    case Bytes bytes -> Hashes.keyOf(bytes.array(), bytes.offset(), bytes.length());
                })
                .sorted()
                .toArray();
        long unused = Long.MIN_VALUE;
        for (long member : members) {
            unused += member == unused ? 1 : 0;
        }
        absent = unused;
        // A value that meets another's place costs a wrongly guessed branch, so a short list gets much room.
        table = new long[Math.max(MIN_PLACES, Integer.highestOneBit(members.length + 4) * 8)];
        shift = Long.numberOfLeadingZeros(table.length - 1L);
        for (int attempt = 1; !isPerfect && attempt <= (members.length <= SHORT_LIST ? MAX_ATTEMPTS : 1); attempt++) {
            multiplier = Hashes.of(attempt) | 1;
            isPerfect = true;
            Arrays.fill(table, absent);
            for (long member : members) {
                isPerfect &= table[home(member)] == absent;
                table[place(member)] = member;
            }
        }
    }

    public boolean containsLong(long value) {
        return isPerfect ? value != absent && table[home(value)] == value : table[place(value)] != absent;
    }

    public boolean containsBytes(Bytes value) {
        return containsLong(Hashes.keyOf(value.array(), value.offset(), value.length()))
                && (value.length() < Long.BYTES || values.contains(value));
    }

    public boolean containsWide(Int128 value) {
        return value.fitsLong() ? containsLong(value.low()) : values.contains(new Int128(value.high(), value.low()));
    }

    private int home(long value) {
        return (int) ((value * multiplier) >>> shift);
    }

    private int place(long value) {
        int mask = table.length - 1;
        int place = home(value);
        while (table[place] != value && table[place] != absent) {
            place = (place + 1) & mask;
        }
        return place;
    }
}
