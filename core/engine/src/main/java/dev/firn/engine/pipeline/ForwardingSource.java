package dev.firn.engine.pipeline;

/** A source that behaves as another, for subclasses to change one thing. */
public abstract class ForwardingSource implements Source {
    private final Source input;

    protected ForwardingSource(Source input) {
        this.input = input;
    }

    @Override
    public int parallelism() {
        return input.parallelism();
    }

    @Override
    public Reader open() {
        return input.open();
    }

    @Override
    public void close() {
        input.close();
    }
}
