package dev.firn.functions.statistics;

import static dev.firn.functions.call.Calls.integer;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Real;
import dev.firn.functions.aggregate.CountRows;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.numeric.Arithmetic;
import dev.firn.functions.numeric.RealFunctions;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.Ordering;
import dev.firn.functions.signature.SqlFunction;

/** Declares the statistical aggregates. */
public final class Statistics {
    private static final String PAIR = "(y FLOAT, x FLOAT)";

    private Statistics() {}

    @SqlFunction(value = "VAR_SAMP|VARIANCE|VARIANCE_SAMP(NUMBER)", doc = "The variance of a sample.")
    @SqlFunction("VAR_SAMP|VARIANCE|VARIANCE_SAMP(FLOAT)")
    @SqlFunction(value = "VAR_POP|VARIANCE_POP(NUMBER)", doc = "The variance of a whole population.")
    @SqlFunction("VAR_POP|VARIANCE_POP(FLOAT)")
    public static Expr variance(Invocation call) {
        boolean sample = !call.name().endsWith("_POP");
        if (call.kind(0) == TypeKind.FLOAT) {
            return moment(call, sample ? Moments.Measure.VAR_SAMP : Moments.Measure.VAR_POP);
        }
        int squareScale = 2 * call.type(0).scale();
        int scale = Math.max(Math.min(squareScale + 6, 12), call.type(0).scale());
        DataType type = DataType.number(DataType.MAX_PRECISION, scale);
        return call.aggregate(
                ExactVariance.class, type, call.argument(0), integer(scale - squareScale), Calls.bool(sample));
    }

    @SqlFunction(value = "STDDEV|STDDEV_SAMP(FLOAT)", doc = "The standard deviation of a sample.")
    @SqlFunction(value = "STDDEV_POP(FLOAT)", doc = "The standard deviation of a whole population.")
    public static Expr deviation(Invocation call) {
        return Calls.call(RealFunctions.class, "sqrt", DataType.FLOAT, variance(call));
    }

    @SqlFunction(value = "SKEW(FLOAT)", doc = "The skewness of a sample.")
    public static Expr skew(Invocation call) {
        return moment(call, Moments.Measure.SKEW);
    }

    @SqlFunction(value = "KURTOSIS(NUMBER)", doc = "The excess kurtosis of a sample.")
    @SqlFunction("KURTOSIS(FLOAT)")
    public static Expr kurtosis(Invocation call) {
        DataType type = call.kind(0) == TypeKind.FLOAT ? DataType.FLOAT : DataType.number(DataType.MAX_PRECISION, 12);
        return call.casts().explicit(moment(call, Moments.Measure.KURTOSIS), type);
    }

    private static Expr moment(Invocation call, Moments.Measure measure) {
        return call.aggregate(
                Moments.class, DataType.FLOAT, call.argument(0, DataType.FLOAT), Calls.text(measure.name()));
    }

    @SqlFunction(value = "CORR" + PAIR, doc = "The correlation coefficient.")
    @SqlFunction(value = "COVAR_POP" + PAIR, doc = "The covariance of a whole population.")
    @SqlFunction(value = "COVAR_SAMP" + PAIR, doc = "The covariance of a sample.")
    @SqlFunction(value = "REGR_AVGX" + PAIR, doc = "The mean of x, over the pairs without a NULL.")
    @SqlFunction(value = "REGR_AVGY" + PAIR, doc = "The mean of y, over the pairs without a NULL.")
    @SqlFunction(value = "REGR_INTERCEPT" + PAIR, doc = "Where the least-squares line meets x = 0.")
    @SqlFunction(value = "REGR_R2" + PAIR, doc = "The coefficient of determination.")
    @SqlFunction(value = "REGR_SLOPE" + PAIR, doc = "The slope of the least-squares line.")
    @SqlFunction(value = "REGR_SXX" + PAIR, doc = "The sum of the squared deviations of x.")
    @SqlFunction(value = "REGR_SXY" + PAIR, doc = "The sum of the products of the deviations.")
    @SqlFunction(value = "REGR_SYY" + PAIR, doc = "The sum of the squared deviations of y.")
    public static Expr ofPairs(Invocation call) {
        return call.aggregate(
                PairMoments.class, DataType.FLOAT, call.argument(0), call.argument(1), Calls.text(call.name()));
    }

    @SqlFunction(value = "REGR_COUNT" + PAIR, doc = "Counts the pairs without a NULL.")
    public static Expr countPairs(Invocation call) {
        return call.aggregate(CountRows.class, DataType.COUNT, call.argument(0), call.argument(1));
    }

    @SqlFunction(value = "MEDIAN(NUMBER)", doc = "The middle value, or the mean of the middle two.")
    @SqlFunction("MEDIAN(FLOAT)")
    public static Expr median(Invocation call) {
        return percentile(call, call.argument(0), 0.5, /* descending= */ false, /* interpolate= */ true);
    }

    @SqlFunction(
            value = "PERCENTILE_CONT(fraction FLOAT)",
            doc = "A percentile of the WITHIN GROUP (ORDER BY ...) value, interpolated.")
    @SqlFunction(value = "PERCENTILE_DISC(fraction FLOAT)", doc = "The first value at or past that percentile.")
    public static Expr percentile(Invocation call) {
        double fraction = ((Real) call.constant(0, DataType.FLOAT)).value();
        if (fraction < 0 || fraction > 1 || Double.isNaN(fraction)) {
            throw call.invalid("the percentile must be from 0 to 1");
        } else if (call.withinGroup().size() != 1) {
            throw call.invalid("it needs WITHIN GROUP (ORDER BY ...) with one expression");
        }
        Ordering order = call.withinGroup().getFirst();
        boolean interpolate = call.name().endsWith("CONT");
        Expr value = interpolate || order.key().type().lane() == Lane.BYTES
                ? new Arithmetic(call.casts()).operand(order.key())
                : order.key();
        return percentile(call, value, fraction, order.descending(), interpolate);
    }

    private static Expr percentile(
            Invocation call, Expr value, double fraction, boolean descending, boolean interpolate) {
        DataType from = value.type();
        boolean real = from.kind() == TypeKind.FLOAT;
        DataType type = interpolate && !real
                ? Arithmetic.type(
                        from.precision() - from.scale(), Math.min(from.scale() + 3, DataType.MAX_PRECISION - 1))
                : from;
        return call.aggregate(
                real ? Percentile.OfReals.class : Percentile.OfExact.class,
                type,
                value,
                Calls.real(fraction),
                Calls.bool(descending),
                integer(interpolate ? type.scale() - from.scale() : Percentile.DISCRETE));
    }
}
