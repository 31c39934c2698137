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
    private static final int MIN_PLACES = 1024;

    private final Set<Value> values;
    /** Open addressing over those that fit a long. An empty place holds {@code absent}, which is no member. */
    private final long[] table;

    private final long absent;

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
        // A value that meets a member's place costs a wrongly guessed branch, so a short list gets much room.
        table = new long[Math.max(MIN_PLACES, Integer.highestOneBit(members.length + 4) * 8)];
        Arrays.fill(table, absent);
        for (long member : members) {
            table[place(member)] = member;
        }
    }

    public boolean containsLong(long value) {
        return table[place(value)] != absent;
    }

    public boolean containsBytes(Bytes value) {
        return containsLong(Hashes.keyOf(value.array(), value.offset(), value.length()))
                && (value.length() < Long.BYTES || values.contains(value));
    }

    public boolean containsWide(Int128 value) {
        return value.fitsLong() ? containsLong(value.low()) : values.contains(new Int128(value.high(), value.low()));
    }

    private int place(long value) {
        int mask = table.length - 1;
        int place = (int) (Hashes.of(value) >>> 32) & mask;
        while (table[place] != value && table[place] != absent) {
            place = (place + 1) & mask;
        }
        return place;
    }
}
