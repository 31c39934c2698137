package dev.firn.functions.collecting;

import dev.firn.columnar.encoding.TextDictionary;
import dev.firn.columnar.value.Bytes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A count for each distinct string of bytes. They have places from 0, in order of first appearance. */
public final class Tally {
    private final TextDictionary values = new TextDictionary();
    private long[] times = new long[4];

    /** A new value is copied, and its count begins at zero. */
    public int placeOf(Bytes value) {
        int place = values.codeOf(value.array(), value.offset(), value.length());
        if (place == times.length) {
            times = Arrays.copyOf(times, 2 * place);
        }
        return place;
    }

    public int size() {
        return values.size();
    }

    public Bytes value(int place) {
        return values.entry(place);
    }

    public long times(int place) {
        return times[place];
    }

    public void add(int place, long more) {
        times[place] += more;
    }

    public void set(int place, long count) {
        times[place] = count;
    }

    /** Orders places with the most frequent first, and then by value. */
    Comparator<Integer> byFrequency() {
        return (one, other) -> times[one] != times[other]
                ? Long.compare(times[other], times[one])
                : Bytes.compare(value(one), value(other));
    }

    public List<Integer> ranked() {
        return IntStream.range(0, size()).boxed().sorted(byFrequency()).toList();
    }

    public long retainedBytes() {
        return values.retainedBytes() + (long) Long.BYTES * times.length;
    }
}
