package dev.firn.columnar.value;

import java.util.Arrays;

/** Finds which of some ranges holds a number, given where each starts, in ascending order. */
public final class Starts {
    private Starts() {}

    public static int rangeOf(int[] starts, int number) {
        return atOrBefore(Arrays.binarySearch(starts, number));
    }

    public static int rangeOf(long[] starts, long number) {
        return atOrBefore(Arrays.binarySearch(starts, number));
    }

    private static int atOrBefore(int found) {
        return found >= 0 ? found : -found - 2;
    }
}
