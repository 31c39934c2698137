package dev.firn.functions.routine;

import dev.firn.columnar.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One group's state for an aggregate that needs objects. The class also has {@code public void update(<arguments>)},
 * with parameters as a {@link Routine} has them, and a public constructor without parameters.
 */
public interface Accumulator {
    /** Takes in another of the same class, which is not used again. */
    void merge(Accumulator other);

    /** The result so far. A window function asks again after further updates. */
    @Nullable
    Value result();

    /** Roughly the memory held. Must be quick. */
    long retainedBytes();
}
