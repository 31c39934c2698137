package dev.firn.engine.pipeline;

import dev.firn.columnar.vector.Batch;

/** One worker's step in a pipeline. Only that worker calls it. */
@FunctionalInterface
public interface Operator {
    /** The batch is valid only until this returns. */
    void accept(Batch batch);

    /** Comes before the batches of each morsel, even one that has none. */
    default void beginMorsel(int morsel) {}

    /** Comes after them. An operator that holds rows back pushes them now. */
    default void endMorsel() {}

    /** True once no further row of this or a later morsel can matter. */
    default boolean isSatisfied() {
        return false;
    }

    /** Comes once, when the worker has no more morsels. */
    default void finish() {}
}
