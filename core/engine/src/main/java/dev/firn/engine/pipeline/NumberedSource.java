package dev.firn.engine.pipeline;

import java.util.concurrent.atomic.AtomicInteger;

/** A source whose morsels are known beforehand. */
public abstract class NumberedSource implements Source {
    private final int morsels;
    private final AtomicInteger next = new AtomicInteger();

    protected NumberedSource(int morsels) {
        this.morsels = morsels;
    }

    /** Reads morsels for one worker. */
    @FunctionalInterface
    public interface MorselReader {
        void read(int morsel, Operator out);
    }

    protected abstract MorselReader openReader();

    @Override
    public int parallelism() {
        return morsels;
    }

    @Override
    public final Reader open() {
        MorselReader reader = openReader();
        return new Reader() {
            @Override
            public int claim() {
                int morsel = next.getAndIncrement();
                return morsel < morsels ? morsel : NO_MORSEL;
            }

            @Override
            public void read(int morsel, Operator out) {
                reader.read(morsel, out);
            }
        };
    }
}
