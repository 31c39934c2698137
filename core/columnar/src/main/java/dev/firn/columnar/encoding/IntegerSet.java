package dev.firn.columnar.encoding;

import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A set of longs that a chunk can test its rows against without widening them. */
public final class IntegerSet {
    /** Up to this many ranges are quicker to test one by one than to look up. */
    private static final int FEW_RANGES = 4;

    private static final int MAX_SPAN = 1 << 22;
    private static final int MAX_SPAN_SEARCHED = 1 << 18;

    /** The first and last value of each range, in rising order. With a bitmap, only the least and the greatest. */
    private final long[] ends;

    /** In place of many ranges: a bit for each integer from the least member on. */
    private final long[] bitmap;

    private IntegerSet(long[] ends, long[] bitmap) {
        this.ends = ends;
        this.bitmap = bitmap;
    }

    /** Room for that many bits, and at least one more. */
    public static long[] newBitmap(long bits) {
        return new long[Integer.highestOneBit((int) (bits >>> 6) | 1) * 2];
    }

    /** The integers from {@code min} to {@code max} whose bits, counted from {@code min}, are set in a {@link #newBitmap}. */
    public static IntegerSet ofBitmap(long min, long max, long[] bitmap) {
        return new IntegerSet(new long[] {min, max}, bitmap);
    }

    private static IntegerSet ranges(long... ends) {
        return new IntegerSet(ends, new long[0]);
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
        if (Long.compareUnsigned(span, MAX_SPAN) >= 0) {
            return null;
        }
        long[] bitmap = newBitmap(span + 1);
        for (long member : members) {
            bitmap[(int) ((member - ends[0]) >>> 6)] |= 1L << (member - ends[0]);
        }
        return ofBitmap(ends[0], ends[size - 1], bitmap);
    }

    /** Null unless both are single ranges. */
    public @Nullable IntegerSet intersect(IntegerSet other) {
        return isOneRange() && other.isOneRange()
                ? between(Math.max(min(0), other.min(0)), Math.min(max(0), other.max(0)))
                : null;
    }

    /** The members from {@code low} to {@code high} as a few ranges, or else this set. */
    IntegerSet simplestWithin(long low, long high) {
        if (bitmap.length == 0) {
            return this;
        }
        long first = Math.max(low, ends[0]);
        long last = Math.min(high, ends[1]);
        if (first > last) {
            return empty();
        } else if (last - first > MAX_SPAN_SEARCHED) {
            return this;
        }
        long[] found = new long[2 * FEW_RANGES];
        int size = 0;
        long end = last - ends[0] + 1;
        for (long at = RowBitmap.next(bitmap, first - ends[0], end, 0); at < end; ) {
            if (size == found.length) {
                return this;
            }
            found[size++] = ends[0] + at;
            at = RowBitmap.next(bitmap, at, end, -1L);
            found[size++] = ends[0] + at - 1;
            at = RowBitmap.next(bitmap, at, end, 0);
        }
        return ranges(Arrays.copyOf(found, size));
    }

    /** The integers from {@code low} to {@code high} that a function which never falls takes into this set of ranges. */
    IntegerSet sourcesUnder(LongUnaryOperator function, long low, long high) {
        LongStream.Builder found = LongStream.builder();
        for (int range = 0; range < rangeCount(); range++) {
            long min = min(range);
            long max = max(range);
            if (function.applyAsLong(low) <= max && function.applyAsLong(high) >= min) {
                long first = firstWhere(source -> function.applyAsLong(source) >= min, low, high);
                long last = ~firstWhere(source -> function.applyAsLong(~source) <= max, ~high, ~low);
                if (first <= last) {
                    found.add(first).add(last);
                }
            }
        }
        return ranges(found.build().toArray());
    }

    /** For a test that holds at {@code high}, and from some point on. */
    private static long firstWhere(LongPredicate test, long low, long high) {
        long from = low;
        long to = high;
        while (from < to) {
            long middle = from + ((to - from) >>> 1);
            if (test.test(middle)) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        return from;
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
        int place = Arrays.binarySearch(ends, value);
        boolean inRange = place >= 0 || (place & 1) == 0;
        return inRange
                && (bitmap.length == 0 || ((bitmap[(int) ((value - ends[0]) >>> 6)] >>> (value - ends[0])) & 1) != 0);
    }

    boolean isOneRange() {
        return rangeCount() == 1 && bitmap.length == 0;
    }

    /** Empty when the ranges say it all. */
    long[] bitmap() {
        return bitmap;
    }
}
