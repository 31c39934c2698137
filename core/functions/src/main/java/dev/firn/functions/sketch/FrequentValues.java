package dev.firn.functions.sketch;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.collecting.Tally;
import dev.firn.functions.routine.Accumulator;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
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

    private final Tally tally = new Tally();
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
        Tally.Count count = tally.of(value);
        count.times = (count.times == 0 ? allowance : count.times) + times;
        if (tally.counts().size() > 2 * counters) {
            trim();
        }
    }

    private List<Tally.Count> trim() {
        List<Tally.Count> ranked = new ArrayList<>(tally.counts());
        ranked.sort(Tally.BY_FREQUENCY);
        while (ranked.size() > counters) {
            allowance = Math.max(allowance, ranked.getLast().times);
            tally.remove(ranked.removeLast());
        }
        return ranked;
    }

    @Override
    public void merge(Accumulator accumulator) {
        FrequentValues other = (FrequentValues) accumulator;
        counters = Math.max(counters, other.counters);
        tally.counts().forEach(count -> count.times += other.allowance);
        allowance += other.allowance;
        for (Tally.Count count : other.tally.counts()) {
            add(count.value, count.times - other.allowance);
        }
    }

    @Override
    public Value result() {
        List<Tally.Count> ranked = trim();
        return States.write(TYPE, out -> {
            out.addNumber(counters, 0).addNumber(allowance, 0);
            ranked.forEach(count -> out.add(count.value).addNumber(count.times, 0));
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
            summary.tally.of(elements.get(index)).times = States.count(elements.get(index + 1), Long.MAX_VALUE, TYPE);
        }
        return summary;
    }

    @SqlFunction(
            value = "APPROX_TOP_K_ESTIMATE(state OBJECT, k INTEGER = 1) -> ARRAY",
            doc = "The k most frequent values in a state of APPROX_TOP_K.")
    public static Bytes estimate(Bytes state, int wanted) {
        List<Tally.Count> ranked = read(state).trim();
        VariantBuilder out = new VariantBuilder().beginArray();
        for (Tally.Count count : ranked.subList(0, Math.clamp(wanted, 0, ranked.size()))) {
            out.beginArray().add(count.value).addNumber(count.times, 0).endArray();
        }
        return out.endArray().view();
    }
}
