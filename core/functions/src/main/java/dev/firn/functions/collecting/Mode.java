package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Accumulator;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** The most frequent string of bytes. */
public final class Mode implements Accumulator {
    private final Tally tally = new Tally();

    public void update(Bytes value) {
        tally.of(value).times++;
    }

    @Override
    public void merge(Accumulator other) {
        ((Mode) other).tally.counts().forEach(count -> tally.of(count.value).times += count.times);
    }

    @Override
    public @Nullable Value result() {
        return tally.counts().isEmpty() ? null : Collections.min(tally.counts(), Tally.BY_FREQUENCY).value;
    }

    @Override
    public long retainedBytes() {
        return tally.retainedBytes();
    }
}
