package dev.firn.engine.pipeline;

import java.util.function.UnaryOperator;

/** Rows cut into morsels, which workers claim and read side by side. */
public interface Source {
    int NO_MORSEL = -1;

    /** At most how many workers it can keep busy. */
    int parallelism();

    /** Called once by each worker. */
    Reader open();

    /** Gives back memory and files. It comes once, when the pipeline has ended. */
    default void close() {}

    /** These rows after a streaming step. Each worker builds its own step, which never sees {@code finish}. */
    default Source through(UnaryOperator<Operator> step) {
        return new SteppedSource(this, step);
    }

    /** One worker's way into the source. */
    interface Reader {
        /** Claims the next morsel and gives its number. Numbers run from 0 without gaps, in the order of the rows. */
        int claim();

        /** Pushes the claimed morsel's batches, none empty, and stops early once {@code out} is satisfied. */
        void read(int morsel, Operator out);
    }
}
