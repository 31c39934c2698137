package dev.firn.columnar.encoding;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set of longs that a chunk can test its rows against without widening them. */
public final class IntegerSet {
    /** Up to this many ranges are quicker to test one by one than to look up. */
    static final int FEW_RANGES = 4;

    private static final int MAX_TABLE_SIZE = 1 << 16;

    /** The first and last value of each range, in rising order. */
    private final long[] ends;

    /** With many ranges, 1 for each member counted from the least, and a final 0 for whatever lies outside. */
    private final byte[] table;

    private IntegerSet(long[] ends, byte[] table) {
        this.ends = ends;
        this.table = table;
    }

    private static IntegerSet ranges(long... ends) {
        return new IntegerSet(ends, new byte[0]);
    }

    public static IntegerSet empty() {
        return ranges();
    }

    public static IntegerSet between(long first, long last) {
        return first > last ? empty() : ranges(first, last);
    }

    public static IntegerSet allBut(long value) {
        if (value == Long.MIN_VALUE || value == Long.MAX_VALUE) {
            return value < 0 ? between(value + 1, Long.MAX_VALUE) : between(Long.MIN_VALUE, value - 1);
        }
        return ranges(Long.MIN_VALUE, value - 1, value + 1, Long.MAX_VALUE);
    }

    /** Null when the members, given in rising order without repeats, are too many and too far apart. */
    public static @Nullable IntegerSet of(long[] members) {
        long[] ends = new long[2 * members.length];
        int size = 0;
        for (long member : members) {
            if (size == 0 || ends[size - 1] + 1 != member) {
                ends[size] = member;
                size += 2;
            }
            ends[size - 1] = member;
        }
        ends = Arrays.copyOf(ends, size);
        if (size <= 2 * FEW_RANGES) {
            return ranges(ends);
        }
        long span = ends[size - 1] - ends[0];
        if (Long.compareUnsigned(span, MAX_TABLE_SIZE) >= 0) {
            return null;
        }
        byte[] table = new byte[(int) span + 2];
        for (long member : members) {
            table[(int) (member - ends[0])] = 1;
        }
        return new IntegerSet(ends, table);
    }

    /** Null unless both are single ranges. */
    public @Nullable IntegerSet intersect(IntegerSet other) {
        return rangeCount() == 1 && other.rangeCount() == 1
                ? between(Math.max(min(0), other.min(0)), Math.min(max(0), other.max(0)))
                : null;
    }

    int rangeCount() {
        return ends.length / 2;
    }

    long min(int range) {
        return ends[2 * range];
    }

    long max(int range) {
        return ends[2 * range + 1];
    }

    boolean contains(long value) {
        if (rangeCount() > FEW_RANGES) {
            return lookUp(value) != 0;
        }
        int place = Arrays.binarySearch(ends, value);
        return place >= 0 || (place & 1) == 0;
    }

    /** 1 for a member and 0 otherwise. Only for a set of many ranges. */
    long lookUp(long value) {
        long index = value - ends[0];
        int outside = table.length - 1;
        return table[Long.compareUnsigned(index, outside) < 0 ? (int) index : outside];
    }
}
