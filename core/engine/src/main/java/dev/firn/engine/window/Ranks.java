package dev.firn.engine.window;

import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.sort.RowOrder;
import dev.firn.sql.plan.WindowFunction;

/** The functions that number rows. */
final class Ranks {
    private final SortedRows rows;
    private final long rowsBefore;
    private final long firstNumber;

    /** Where the first partition has had {@code rowsBefore} rows already, the first row here is numbered as given. */
    Ranks(SortedRows rows, long rowsBefore, long firstNumber) {
        this.rows = rows;
        this.rowsBefore = rowsBefore;
        this.firstNumber = firstNumber;
    }

    Vector of(WindowFunction.Ranking ranking) {
        return switch (ranking) {
            case ROW_NUMBER -> numbers((_, _, _, last) -> last + 1);
            case RANK -> {
                boolean[] startsPeers = rows.startsPeers();
                yield numbers((row, from, _, last) ->
                        startsPeers[row] ? row - from + 1 + (from == 0 ? rowsBefore : 0) : last);
            }
            case DENSE_RANK -> {
                boolean[] startsPeers = rows.startsPeers();
                yield numbers((row, _, _, last) -> startsPeers[row] ? last + 1 : last);
            }
            case PERCENT_RANK -> shares(false);
            case CUME_DIST -> shares(true);
        };
    }

    /** Where the rows do not divide evenly, the first buckets get one more. */
    Vector ntile(long buckets) {
        return numbers((row, from, to, _) -> {
            long small = (to - from) / buckets;
            long largeBuckets = (to - from) % buckets;
            long inLarge = largeBuckets * (small + 1);
            int index = row - from;
            return 1 + (index < inLarge ? index / (small + 1) : largeBuckets + (index - inLarge) / small);
        });
    }

    Vector changes(Vector values) {
        return numbers((row, from, _, last) -> {
            boolean comparable = row > from && !values.isNull(row) && !values.isNull(row - 1);
            return comparable && RowOrder.compareValues(values, row, values, row - 1) != 0 ? last + 1 : last;
        });
    }

    @FunctionalInterface
    private interface Numbering {
        /** {@code last} is the number of the row before, or 0 at the start of the partition. */
        long number(int row, int partitionStart, int partitionEnd, long last);
    }

    private Vector numbers(Numbering numbering) {
        long[] numbers = new long[rows.size()];
        rows.forEachPartition((from, to) -> {
            boolean resumes = from == 0 && rowsBefore > 0;
            long last = resumes ? firstNumber : 0;
            numbers[from] = last;
            for (int row = resumes ? 1 : from; row < to; row++) {
                last = numbering.number(row, from, to, last);
                numbers[row] = last;
            }
        });
        return new LongVector(numbers.length, numbers, null, 0, rowsBefore + numbers.length);
    }

    /** The share of the other rows that come before a row's peers, or of all rows that come no later than they. */
    private Vector shares(boolean withPeers) {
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
