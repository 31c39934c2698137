package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Accumulator;

/** LISTAGG in no particular order. */
public final class JoinedText implements Accumulator {
    private static final long OBJECT_BYTES = 128;

    /** Each value with the delimiter before it. */
    private final BytesBuilder text = new BytesBuilder();

    private int delimiterLength;

    public void update(Bytes value, Bytes delimiter) {
        delimiterLength = delimiter.length();
        text.put(delimiter).put(value);
    }

    @Override
    public void merge(Accumulator accumulator) {
        JoinedText other = (JoinedText) accumulator;
        delimiterLength = Math.max(delimiterLength, other.delimiterLength);
        text.put(other.text.view());
    }

    @Override
    public Value result() {
        return text.view().slice(delimiterLength, text.size());
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + 2L * text.size();
    }
}
