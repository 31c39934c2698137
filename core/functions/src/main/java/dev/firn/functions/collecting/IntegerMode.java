package dev.firn.functions.collecting;

import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Accumulator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The most frequent integer. */
public final class IntegerMode implements Accumulator {
    private static final long OBJECT_BYTES = 96;
    private static final int SMALL_TABLE = 1 << 15;

    /** Pairs of a value and its count, which is 0 in a free place. */
    private long[] table = new long[8];

    private int used;
    private final Map<Int128, Long> wide = new HashMap<>();

    public void update(long value) {
        add(value, 1);
    }

    public void update(Int128 value) {
        if (value.fitsLong()) {
            add(value.low(), 1);
        } else {
            wide.merge(new Int128(value.high(), value.low()), 1L, Long::sum);
        }
    }

    private void add(long value, long times) {
        long[] pairs = table;
        int mask = pairs.length - 2;
        int at = (int) (Hashes.of(value) >>> Integer.SIZE) & mask;
        while (pairs[at] != value && pairs[at + 1] != 0) {
            at = (at + 2) & mask;
        }
        pairs[at] = value;
        pairs[at + 1] += times;
        // A collision costs a wrongly guessed branch, so a table stays sparse while it fits the cache.
        if (pairs[at + 1] == times && ++used * (pairs.length < SMALL_TABLE ? 16 : 4) > pairs.length) {
            table = new long[2 * pairs.length];
            used = 0;
            addAll(pairs);
        }
    }

    private void addAll(long[] pairs) {
        for (int at = 0; at < pairs.length; at += 2) {
            if (pairs[at + 1] != 0) {
                add(pairs[at], pairs[at + 1]);
            }
        }
    }

    @Override
    public void merge(Accumulator accumulator) {
        IntegerMode other = (IntegerMode) accumulator;
        addAll(other.table);
        other.wide.forEach((value, times) -> wide.merge(value, times, Long::sum));
    }

    @Override
    public @Nullable Value result() {
        int best = 0;
        for (int at = 2; at < table.length; at += 2) {
            if (table[at + 1] > table[best + 1] || (table[at + 1] == table[best + 1] && table[at] < table[best])) {
                best = at;
            }
        }
        Int128 value = Int128.of(table[best]);
        long times = table[best + 1];
        for (Map.Entry<Int128, Long> other : wide.entrySet()) {
            if (other.getValue() > times || (other.getValue() == times && Int128.compare(other.getKey(), value) < 0)) {
                value = other.getKey();
                times = other.getValue();
            }
        }
        return times == 0 ? null : value;
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES * (1 + wide.size()) + (long) Long.BYTES * table.length;
    }
}
