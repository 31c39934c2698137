package dev.firn.functions.statistics;

import static dev.firn.functions.statistics.RealSlots.add;
import static dev.firn.functions.statistics.RealSlots.get;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.routine.SlotAggregate;

/** Sums of powers of deviations from a running mean, which lose nothing to a mean that is large beside the spread. */
public final class Moments implements SlotAggregate {
    private static final int COUNT = 0;
    private static final int MEAN = 1;
    private static final int SQUARES = 2;
    private static final int CUBES = 3;
    private static final int FOURTHS = 4;
    /** The rows that the measure needs at least, which also tells which measure it is. */
    private static final int LEAST_ROWS = 5;

    /** What is computed. */
    public enum Measure {
        VAR_POP(1),
        VAR_SAMP(2),
        SKEW(3),
        KURTOSIS(4);

        private final int leastRows;

        Measure(int leastRows) {
            this.leastRows = leastRows;
        }

        public static Measure of(Bytes name) {
            return valueOf(name.toString());
        }
    }

    public static void update(long[] state, int at, double value, Measure measure) {
        state[at + LEAST_ROWS] = measure.leastRows;
        absorb(state, at, 1, value, 0, 0, 0);
    }

    private static void absorb(
            long[] state, int at, long rows, double mean, double squares, double cubes, double fourths) {
        double mine = (double) state[at + COUNT];
        double theirs = (double) rows;
        double gap = mean - get(state, at + MEAN);
        double step = gap / (mine + theirs);
        double between = mine * theirs * gap * step;
        if (state[at + LEAST_ROWS] >= Measure.SKEW.leastRows) {
            double mySquares = get(state, at + SQUARES);
            add(
                    state,
                    at + FOURTHS,
                    fourths
                            + between * step * step * (mine * mine - mine * theirs + theirs * theirs)
                            + 6 * step * step * (mine * mine * squares + theirs * theirs * mySquares)
                            + 4 * step * (mine * cubes - theirs * get(state, at + CUBES)));
            add(
                    state,
                    at + CUBES,
                    cubes + between * step * (mine - theirs) + 3 * step * (mine * squares - theirs * mySquares));
        }
        add(state, at + SQUARES, squares + between);
        add(state, at + MEAN, mine == 0 ? mean : theirs * step);
        state[at + COUNT] += rows;
    }

    @Override
    public int slots() {
        return LEAST_ROWS + 1;
    }

    @Override
    public void merge(long[] state, int at, long[] other, int otherAt) {
        if (other[otherAt + COUNT] > 0) {
            state[at + LEAST_ROWS] = other[otherAt + LEAST_ROWS];
            absorb(
                    state,
                    at,
                    other[otherAt + COUNT],
                    get(other, otherAt + MEAN),
                    get(other, otherAt + SQUARES),
                    get(other, otherAt + CUBES),
                    get(other, otherAt + FOURTHS));
        }
    }

    @Override
    public void result(long[] state, int at, long rows, VectorBuffer out) {
        long leastRows = state[at + LEAST_ROWS];
        double count = (double) rows;
        double variance = get(state, at + SQUARES) / (count - 1);
        if (rows == 0 || rows < leastRows || (leastRows >= Measure.SKEW.leastRows && variance == 0)) {
            out.appendNull();
            return;
        }
        out.append(new Real(
                switch (Measure.values()[(int) leastRows - 1]) {
                    case VAR_POP -> get(state, at + SQUARES) / count;
                    case VAR_SAMP -> variance;
                    case SKEW -> count / ((count - 1) * (count - 2)) * get(state, at + CUBES) / Math.pow(variance, 1.5);
                    case KURTOSIS ->
                        (count * (count + 1) / (count - 1) * get(state, at + FOURTHS) / (variance * variance)
                                        - 3 * (count - 1) * (count - 1))
                                / ((count - 2) * (count - 3));
                }));
    }
}
