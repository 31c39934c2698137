package dev.firn.metadata.history;

/** How many rows a statement changed in one table. */
public record RowCounts(long inserted, long updated, long deleted) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0);

    public static RowCounts ofInserted(long rows) {
        return new RowCounts(rows, 0, 0);
    }
}
