package dev.firn.functions.numeric;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
import java.util.List;

/** Functions of the sign and size of numbers, and forms of division. */
public final class NumberFunctions {
    private static final int MAX_FACTORIAL = 33;

    private NumberFunctions() {}

    @SqlFunction(value = "ABS(NUMBER) -> $1", doc = "The value without its sign.")
    @NeverFails
    public static long abs(long value) {
        return Math.abs(value);
    }

    public static Int128 abs(Int128 value) {
        return value.abs();
    }

    public static Bounds absRange(Bounds value) {
        return value.min() instanceof Int128 min && value.max() instanceof Int128 max
                ? sizes(value, Int128.ZERO, min.abs(), max.abs())
                : Bounds.UNKNOWN;
    }

    @SqlFunction("ABS(FLOAT) -> FLOAT")
    @NeverFails
    public static double absReal(double value) {
        return Math.abs(value);
    }

    public static Bounds absRealRange(Bounds value) {
        return value.min() instanceof Real(double min) && value.max() instanceof Real(double max)
                ? sizes(value, new Real(0), new Real(Math.abs(min)), new Real(Math.abs(max)))
                : Bounds.UNKNOWN;
    }

    private static Bounds sizes(Bounds value, Value zero, Value first, Value second) {
        return Bounds.of(first).union(Bounds.of(second)).union(value.intersect(Bounds.of(zero)));
    }

    @SqlFunction(value = "SIGN(NUMBER) -> NUMBER(2,0)", doc = "-1, 0 or 1.")
    @NeverFails
    @Monotonic
    public static long sign(Int128 value) {
        return value.signum();
    }

    @SqlFunction("SIGN(FLOAT) -> FLOAT")
    @NeverFails
    @Monotonic
    public static double signReal(double value) {
        return Math.signum(value);
    }

    @SqlFunction(value = "MOD(dividend, divisor)", doc = "The remainder, as `%` gives it.")
    public static Expr mod(Invocation call) {
        return new Arithmetic(call.casts()).remainder(call.argument(0), call.argument(1));
    }

    @SqlFunction(value = "DIV0(dividend, divisor)", doc = "Divides, but gives 0 for a divisor of 0.")
    @SqlFunction(value = "DIV0NULL(dividend, divisor)", doc = "Divides, but gives 0 for a divisor of 0 or NULL.")
    public static Expr divideOrZero(Invocation call) {
        Casts casts = call.casts();
        Arithmetic arithmetic = new Arithmetic(casts);
        Expr zero = Calls.number("0");
        return Calls.share(
                arithmetic.operand(call.argument(0)),
                dividend -> Calls.share(arithmetic.operand(call.argument(1)), divisor -> {
                    Expr quotient = arithmetic.divide(dividend, divisor);
                    Expr isZero = casts.compare(Comparison.EQUAL, divisor, zero);
                    Expr useless = call.name().equals("DIV0")
                            ? isZero
                            : new Expr.Or(List.of(new Expr.IsNull(divisor), isZero));
                    Expr instead = Calls.choose(
                            new Expr.IsNull(dividend),
                            Calls.nullOf(quotient.type()),
                            casts.explicit(zero, quotient.type()));
                    return Calls.choose(useless, instead, quotient);
                }));
    }

    @SqlFunction(value = "FACTORIAL(INTEGER) -> NUMBER(37,0)", doc = "The factorial of 0 to 33.")
    @Monotonic
    public static Int128 factorial(long count) {
        if (count < 0 || count > MAX_FACTORIAL) {
            throw ErrorCode.NUMBER_OUT_OF_RANGE.error("FACTORIAL(" + count + ") is out of range: it takes 0 to 33");
        }
        Int128 product = Int128.ONE;
        for (int factor = 2; factor <= count; factor++) {
            product = product.multiply(Int128.of(factor));
        }
        return product;
    }

    @SqlFunction(
            value = "WIDTH_BUCKET(value, min, max, buckets INTEGER)",
            doc = "Which of that many equal buckets holds the value, from 1; 0 and one more than the last lie outside.")
    public static Expr widthBucket(Invocation call) {
        Arithmetic arithmetic = new Arithmetic(call.casts());
        List<Expr> arguments = new ArrayList<>(call.casts()
                .unify(call.arguments().subList(0, 3).stream()
                        .map(arithmetic::operand)
                        .toList()));
        // NUMBERs go as their digits, which doubles hold exactly, so that a value on an edge is not rounded off it.
        arguments.replaceAll(each -> call.casts()
                .explicit(
                        each.type().kind() == TypeKind.NUMBER ? Calls.retype(each, DataType.INTEGER) : each,
                        DataType.FLOAT));
        arguments.add(call.argument(3));
        return Calls.call(NumberFunctions.class, "bucket", DataType.INTEGER, arguments);
    }

    @Monotonic
    public static long bucket(double value, double min, double max, int buckets) {
        if (buckets <= 0 || min == max || !Double.isFinite(max - min) || Double.isNaN(value)) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "WIDTH_BUCKET needs a number, two different finite ends and a positive count of buckets");
        }
        return (long) Math.clamp(Math.floor((value - min) * buckets / (max - min)), -1, buckets) + 1;
    }
}
