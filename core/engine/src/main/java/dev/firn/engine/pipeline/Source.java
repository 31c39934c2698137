package dev.firn.engine.pipeline;

/** Rows cut into morsels, which workers claim and read side by side. */
public interface Source {
    int NO_MORSEL = -1;

    /** At most how many workers it can keep busy. */
    int parallelism();

    /** Called once by each worker. */
    Reader open();

    /** One worker's way into the source. */
    interface Reader {
        /** Claims the next morsel and gives its number. Numbers run from 0 without gaps, in the order of the rows. */
        int claim();

        /** Pushes the claimed morsel's batches, none empty, and stops early once {@code out} is satisfied. */
        void read(int morsel, Operator out);
    }
}
