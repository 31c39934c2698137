package dev.firn.functions.statistics;

import static dev.firn.functions.statistics.RealSlots.add;
import static dev.firn.functions.statistics.RealSlots.get;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.routine.SlotAggregate;

/** Covariance, correlation and linear regression, from the deviations of pairs from their running means. */
public final class PairMoments implements SlotAggregate {
    private static final int COUNT = 0;
    private static final int MEAN_X = 1;
    private static final int MEAN_Y = 2;
    private static final int XX = 3;
    private static final int XY = 4;
    private static final int YY = 5;
    private static final int MEASURE = 6;

    /** What is computed, under the function's name. */
    public enum Measure {
        CORR,
        COVAR_POP,
        COVAR_SAMP,
        REGR_AVGX,
        REGR_AVGY,
        REGR_INTERCEPT,
        REGR_R2,
        REGR_SLOPE,
        REGR_SXX,
        REGR_SXY,
        REGR_SYY;

        public static Measure of(Bytes name) {
            return valueOf(name.toString());
        }
    }

    @SuppressWarnings("EnumOrdinal") // The state lives only as long as the query.
    public static void update(long[] state, int at, double y, double x, Measure measure) {
        state[at + MEASURE] = measure.ordinal();
        moveMeans(state, at, 1, x, y);
    }

    /** Takes in rows as if they all lay at their mean. */
    private static void moveMeans(long[] state, int at, long rows, double meanX, double meanY) {
        double mine = (double) state[at + COUNT];
        double share = rows / (mine + rows);
        double gapX = meanX - get(state, at + MEAN_X);
        double gapY = meanY - get(state, at + MEAN_Y);
        add(state, at + XX, mine * share * gapX * gapX);
        add(state, at + XY, mine * share * gapX * gapY);
        add(state, at + YY, mine * share * gapY * gapY);
        add(state, at + MEAN_X, share * gapX);
        add(state, at + MEAN_Y, share * gapY);
        state[at + COUNT] += rows;
    }

    @Override
    public int slots() {
        return MEASURE + 1;
    }

    @Override
    public void merge(long[] state, int at, long[] other, int otherAt) {
        if (other[otherAt + COUNT] > 0) {
            state[at + MEASURE] = other[otherAt + MEASURE];
            moveMeans(state, at, other[otherAt + COUNT], get(other, otherAt + MEAN_X), get(other, otherAt + MEAN_Y));
            for (int slot = XX; slot <= YY; slot++) {
                add(state, at + slot, get(other, otherAt + slot));
            }
        }
    }

    @Override
    public void result(long[] state, int at, long rows, VectorBuffer out) {
        Measure measure = Measure.values()[(int) state[at + MEASURE]];
        double xx = get(state, at + XX);
        double xy = get(state, at + XY);
        double yy = get(state, at + YY);
        boolean defined = switch (measure) {
            case CORR -> xx != 0 && yy != 0;
            case COVAR_SAMP -> rows > 1;
            case REGR_INTERCEPT, REGR_R2, REGR_SLOPE -> xx != 0;
            default -> rows > 0;
        };
        double value = switch (measure) {
            case CORR -> Math.clamp(xy / (Math.sqrt(xx) * Math.sqrt(yy)), -1, 1);
            case COVAR_POP -> xy / rows;
            case COVAR_SAMP -> xy / (rows - 1);
            case REGR_AVGX -> get(state, at + MEAN_X);
            case REGR_AVGY -> get(state, at + MEAN_Y);
            case REGR_INTERCEPT -> get(state, at + MEAN_Y) - xy / xx * get(state, at + MEAN_X);
            case REGR_R2 -> yy == 0 ? 1 : xy / xx * (xy / yy);
            case REGR_SLOPE -> xy / xx;
            case REGR_SXX -> xx;
            case REGR_SXY -> xy;
            case REGR_SYY -> yy;
        };
        out.append(defined ? new Real(value) : null);
    }
}
