package dev.firn.engine.hash;

import dev.firn.columnar.value.Real;

/**
 * One key column as a long per row, equal exactly when the values are. {@code min} and {@code max} bound all but NULL.
 *
 * <pre>
 * NULL                            Long.MIN_VALUE
 * float                           its ordered bits, but see ofReal
 * bytes                           its number in the column's interner
 * integer from FIRST_PLAIN up     itself
 * any other integer               FIRST_ESCAPE + the number of its 16 bytes in the interner
 * </pre>
 */
record Words(long[] values, long min, long max, boolean hasNull) {
    static final long NULL = Long.MIN_VALUE;
    static final long FIRST_ESCAPE = NULL + 2;
    static final long FIRST_PLAIN = NULL + (1L << 32);

    /** Whole floats, as FLOOR and ROUND give, change places with the tiniest ones. They then lie in a small range. */
    static long ofReal(double value) {
        long bits = Real.toOrderedBits(value);
        return (int) value == value ? (int) value : (int) bits == bits ? Real.toOrderedBits((double) bits) : bits;
    }

    static double toReal(long word) {
        double value = Real.fromOrderedBits(word);
        return (int) word == word ? (double) word : (int) value == value ? Real.fromOrderedBits((int) value) : value;
    }

    /** With the bounds that the rows really have. */
    Words tightened(int rows) {
        long least = Long.MAX_VALUE;
        long greatest = NULL;
        for (int row = 0; row < rows; row++) {
            // Less one, NULL wraps round to the top.
            least = Math.min(least, values[row] - 1);
            greatest = Math.max(greatest, values[row]);
        }
        return greatest == NULL ? new Words(values, min, min, true) : new Words(values, least + 1, greatest, hasNull);
    }
}
