package dev.firn.sql.statistics;

/**
 * What is known about one scanned relation, at the snapshot that the statement reads. Sources are given equal objects
 * only if they are the same rows of a stored table, or else {@link #UNKNOWN}.
 */
public interface SourceStatistics {
    /** For whatever is not a stored table, such as a system view. */
    SourceStatistics UNKNOWN = new SourceStatistics() {
        @Override
        public long rows() {
            return 1000;
        }

        @Override
        public boolean rowsAreExact() {
            return false;
        }

        @Override
        public ColumnStatistics column(int field) {
            return ColumnStatistics.UNKNOWN;
        }
    };

    long rows();

    /** When true, COUNT(*) is answered from {@link #rows}. */
    boolean rowsAreExact();

    /** Asked only for the columns that matter to the plan. */
    ColumnStatistics column(int field);
}
