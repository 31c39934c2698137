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
        Reader reader = input.open();
        return new Reader() {
            @Override
            public int claim() {
                return claimFrom(reader);
            }

            @Override
            public void read(int morsel, Operator out) {
                readFrom(reader, morsel, out);
            }
        };
    }

    protected int claimFrom(Reader reader) {
        return reader.claim();
    }

    protected void readFrom(Reader reader, int morsel, Operator out) {
        reader.read(morsel, out);
    }

    @Override
    public void close() {
        input.close();
    }
}
