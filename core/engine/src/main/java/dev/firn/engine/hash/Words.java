package dev.firn.engine.hash;

/**
 * One key column as a long per row, equal exactly when the values are. {@code min} and {@code max} bound all but NULL.
 *
 * <pre>
 * NULL                            Long.MIN_VALUE
 * float                           its ordered bits
 * bytes                           its number in the column's interner
 * integer from FIRST_PLAIN up     itself
 * any other integer               FIRST_ESCAPE + the number of its 16 bytes in the interner
 * </pre>
 */
record Words(long[] values, long min, long max, boolean hasNull) {
    static final long NULL = Long.MIN_VALUE;
    static final long FIRST_ESCAPE = NULL + 2;
    static final long FIRST_PLAIN = NULL + (1L << 32);
}
