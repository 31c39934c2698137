package dev.firn.sql.statistics;

/** What is known about one scanned relation, at the snapshot that the statement reads. */
public interface SourceStatistics {
    /** For relations such as system views, which keep no statistics. */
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
