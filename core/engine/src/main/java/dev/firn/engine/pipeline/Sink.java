package dev.firn.engine.pipeline;

/** Where a pipeline's rows end up. */
@FunctionalInterface
public interface Sink {
    /** Called once by each worker, possibly at the same time. */
    Operator open();
}
