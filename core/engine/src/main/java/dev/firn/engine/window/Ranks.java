package dev.firn.engine.window;

import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.sort.RowOrder;
import dev.firn.sql.plan.WindowFunction;

/** The functions that number rows. */
final class Ranks {
    private Ranks() {}

    static Vector of(WindowFunction.Ranking ranking, SortedRows rows) {
        return switch (ranking) {
            case ROW_NUMBER -> numbers(rows, (row, from, _, _) -> row - from + 1);
            case RANK -> {
                boolean[] startsPeers = rows.startsPeers();
                yield numbers(rows, (row, from, _, last) -> startsPeers[row] ? row - from + 1 : last);
            }
            case DENSE_RANK -> {
                boolean[] startsPeers = rows.startsPeers();
                yield numbers(rows, (row, _, _, last) -> startsPeers[row] ? last + 1 : last);
            }
            case PERCENT_RANK -> shares(rows, false);
            case CUME_DIST -> shares(rows, true);
        };
    }

    /** Where the rows do not divide evenly, the first buckets get one more. */
    static Vector ntile(long buckets, SortedRows rows) {
        return numbers(rows, (row, from, to, _) -> {
            long small = (to - from) / buckets;
            long largeBuckets = (to - from) % buckets;
            long inLarge = largeBuckets * (small + 1);
            int index = row - from;
            return 1 + (index < inLarge ? index / (small + 1) : largeBuckets + (index - inLarge) / small);
        });
    }

    static Vector changes(Vector values, SortedRows rows) {
        return numbers(rows, (row, from, _, last) -> {
            boolean comparable = row > from && !values.isNull(row) && !values.isNull(row - 1);
            return comparable && RowOrder.compareValues(values, row, values, row - 1) != 0 ? last + 1 : last;
        });
    }

    @FunctionalInterface
    private interface Numbering {
        /** {@code last} is the number of the row before, or 0 at the start of the partition. */
        long number(int row, int partitionStart, int partitionEnd, long last);
    }

    private static Vector numbers(SortedRows rows, Numbering numbering) {
        long[] numbers = new long[rows.size()];
        rows.forEachPartition((from, to) -> {
            long last = 0;
            for (int row = from; row < to; row++) {
                last = numbering.number(row, from, to, last);
                numbers[row] = last;
            }
        });
        return new LongVector(numbers.length, numbers, null, 0, numbers.length);
    }

    /** The share of the other rows that come before a row's peers, or of all rows that come no later than they. */
    private static Vector shares(SortedRows rows, boolean withPeers) {
        int[] edges = Frames.edges(new WindowFunction.Peers(), withPeers, rows);
        double[] shares = new double[rows.size()];
        rows.forEachPartition((from, to) -> {
            double whole = withPeers ? to - from : Math.max(1, to - from - 1);
            for (int row = from; row < to; row++) {
                shares[row] = (edges[row] - from) / whole;
            }
        });
        return new RealVector(shares.length, shares, null);
    }
}
