package dev.firn.engine.hash;

/** Finds a key's id. {@code scratch} belongs to the calling thread and has room for the rows. */
sealed interface KeyIndex permits AscendingIndex, DirectIndex, ProbingIndex {
    /**
     * Whether these rows can be added as it is. If not, the table builds another index.
     *
     * @param covered whether it {@link #covers} every column
     */
    boolean takes(Words[] keys, int rows, boolean covered);

    /** Whether it has places for all values within that column's bounds. */
    boolean covers(int column, Words words);

    /** Forgets all keys, unless a new index would be cheaper. */
    boolean tryClear();

    /** Gives each row's id, appending new keys to the store. */
    void add(Words[] keys, int rows, long[] scratch, int[] ids);

    /** Gives each row's id, or -1. */
    void find(Words[] keys, int rows, long[] scratch, int[] ids);

    /** Enters stored keys, all different and not here yet, whose ids run from {@code firstId}. */
    void restore(Words[] keys, int rows, long[] scratch, int firstId);

    long retainedBytes();
}
