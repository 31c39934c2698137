package dev.firn.functions.sketch;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.collecting.Tally;
import dev.firn.functions.routine.Accumulator;
import dev.firn.functions.signature.SqlFunction;
import java.util.List;

/**
 * The Space-Saving summary. When there are too many values the rarest are dropped, and a newcomer is then assumed to
 * have been seen as often as they were, so counts can be too high but never too low. A state lists the number of
 * counters and that allowance, then each value and its count.
 */
public abstract sealed class FrequentValues implements Accumulator {
    static final int MAX_COUNTERS = 100_000;

    private static final String TYPE = "approx_top_k";
    private static final int HEADER = 2;

    private Tally tally = new Tally();
    private long allowance;
    int counters;

    /** APPROX_TOP_K_ACCUMULATE. */
    public static final class Adding extends FrequentValues {
        public void update(Bytes variant, int most) {
            counters = most;
            add(variant, 1);
        }
    }

    /** APPROX_TOP_K_COMBINE. */
    public static final class Combining extends FrequentValues {
        /** With no limit given, the largest of the states' own applies. */
        public void update(Bytes state, int most) {
            FrequentValues other = read(state);
            other.counters = most > 0 ? most : other.counters;
            merge(other);
        }
    }

    final void add(Bytes value, long times) {
        int place = tally.placeOf(value);
        tally.add(place, (tally.times(place) == 0 ? allowance : 0) + times);
        if (tally.size() > 2 * counters) {
            trim();
        }
    }

    /** Leaves the most frequent values, in that order. */
    private Tally trim() {
        Tally all = tally;
        tally = new Tally();
        for (int place : all.ranked()) {
            if (tally.size() < counters) {
                tally.add(tally.placeOf(all.value(place)), all.times(place));
            } else {
                allowance = Math.max(allowance, all.times(place));
            }
        }
        return tally;
    }

    @Override
    public void merge(Accumulator accumulator) {
        FrequentValues other = (FrequentValues) accumulator;
        counters = Math.max(counters, other.counters);
        for (int place = 0; place < tally.size(); place++) {
            tally.add(place, other.allowance);
        }
        allowance += other.allowance;
        for (int place = 0; place < other.tally.size(); place++) {
            add(other.tally.value(place), other.tally.times(place) - other.allowance);
        }
    }

    @Override
    public Value result() {
        Tally ranked = trim();
        return States.write(TYPE, out -> {
            out.addNumber(counters, 0).addNumber(allowance, 0);
            for (int place = 0; place < ranked.size(); place++) {
                out.add(ranked.value(place)).addNumber(ranked.times(place), 0);
            }
        });
    }

    @Override
    public long retainedBytes() {
        return tally.retainedBytes();
    }

    private static FrequentValues read(Bytes state) {
        List<Bytes> elements = States.read(state, TYPE);
        if (elements.size() < HEADER || elements.size() % 2 != 0) {
            throw States.invalid(TYPE);
        }
        FrequentValues summary = new Adding();
        summary.counters = (int) States.count(elements.get(0), MAX_COUNTERS, TYPE);
        summary.allowance = States.count(elements.get(1), Long.MAX_VALUE, TYPE);
        for (int index = HEADER; index < elements.size(); index += 2) {
            int place = summary.tally.placeOf(elements.get(index));
            summary.tally.set(place, States.count(elements.get(index + 1), Long.MAX_VALUE, TYPE));
        }
        return summary;
    }

    @SqlFunction(
            value = "APPROX_TOP_K_ESTIMATE(state OBJECT, k INTEGER = 1) -> ARRAY",
            doc = "The k most frequent values in a state of APPROX_TOP_K.")
    public static Bytes estimate(Bytes state, int wanted) {
        Tally ranked = read(state).trim();
        VariantBuilder out = new VariantBuilder().beginArray();
        for (int place = 0; place < Math.min(wanted, ranked.size()); place++) {
            out.beginArray()
                    .add(ranked.value(place))
                    .addNumber(ranked.times(place), 0)
                    .endArray();
        }
        return out.endArray().view();
    }
}
