package dev.firn.columnar.encoding;

/** Some rows of a block, at least one, in rising order: a few long spans, or else a list. */
public final class Rows {
    private static final int[] NONE = {};

    private final int count;

    /** The first row and the length of each span. */
    private final int[] spans;

    private final int spanCount;
    private int[] list;

    private Rows(int count, int[] spans, int spanCount, int[] list) {
        this.count = count;
        this.spans = spans;
        this.spanCount = spanCount;
        this.list = list;
    }

    public static Rows range(int first, int count) {
        return spans(new int[] {first, count}, 1, count);
    }

    /** The first {@code count} of the list. */
    public static Rows listed(int[] list, int count) {
        return list[count - 1] - list[0] == count - 1
                ? new Rows(count, new int[] {list[0], count}, 1, list)
                : new Rows(count, NONE, 0, list);
    }

    static Rows spans(int[] spans, int spanCount, int count) {
        return new Rows(count, spans, spanCount, NONE);
    }

    public int count() {
        return count;
    }

    /** May be longer than the count. */
    public int[] list() {
        if (list.length == 0) {
            int[] rows = new int[count];
            for (int span = 0, at = 0; span < spanCount; at += spanLength(span++)) {
                for (int index = 0, first = spanStart(span); index < spanLength(span); index++) {
                    rows[at + index] = first + index;
                }
            }
            list = rows;
        }
        return list;
    }

    int first() {
        return spanCount > 0 ? spans[0] : list[0];
    }

    /** 0 when the rows are only listed. */
    int spanCount() {
        return spanCount;
    }

    int spanStart(int span) {
        return spans[2 * span];
    }

    int spanLength(int span) {
        return spans[2 * span + 1];
    }

    /** The count, when there is no such row at or after {@code from}. */
    int indexOfFirstAtLeast(int row, int from) {
        if (spanCount == 1) {
            return Math.min(count, row - first());
        }
        int[] rows = list();
        int index = from;
        while (index < count && rows[index] < row) {
            index++;
        }
        return index;
    }
}
