package dev.firn.columnar.encoding;

/** Some rows of a block, at least one, in rising order: a range, or the start of a list. */
public final class Rows {
    private static final int[] NO_LIST = {};

    private final int[] list;
    private final int first;
    private final int count;
    private final boolean isRange;

    private Rows(int[] list, int first, int count, boolean isRange) {
        this.list = list;
        this.first = first;
        this.count = count;
        this.isRange = isRange;
    }

    public static Rows range(int first, int count) {
        return new Rows(NO_LIST, first, count, true);
    }

    public static Rows listed(int[] list, int count) {
        return new Rows(list, list[0], count, list[count - 1] - list[0] == count - 1);
    }

    public int count() {
        return count;
    }

    public int get(int index) {
        return isRange ? first + index : list[index];
    }

    int first() {
        return first;
    }

    boolean isRange() {
        return isRange;
    }

    int[] list() {
        return list;
    }

    /** The count, when there is no such row at or after {@code from}. */
    int indexOfFirstAtLeast(int row, int from) {
        if (isRange) {
            return Math.min(count, row - first);
        }
        int index = from;
        while (index < count && list[index] < row) {
            index++;
        }
        return index;
    }
}
