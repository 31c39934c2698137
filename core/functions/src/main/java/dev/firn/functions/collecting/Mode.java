package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Accumulator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The most frequent string of bytes. */
public final class Mode implements Accumulator {
    private final Tally tally = new Tally();

    public void update(Bytes value) {
        tally.add(tally.placeOf(value), 1);
    }

    @Override
    public void merge(Accumulator other) {
        Tally theirs = ((Mode) other).tally;
        for (int place = 0; place < theirs.size(); place++) {
            tally.add(tally.placeOf(theirs.value(place)), theirs.times(place));
        }
    }

    @Override
    public @Nullable Value result() {
        return IntStream.range(0, tally.size())
                .boxed()
                .min(tally.byFrequency())
                .map(tally::value)
                .orElse(null);
    }

    @Override
    public long retainedBytes() {
        return tally.retainedBytes();
    }
}
