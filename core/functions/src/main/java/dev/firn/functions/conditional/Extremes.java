package dev.firn.functions.conditional;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.List;

/** GREATEST and LEAST. */
public final class Extremes {
    private Extremes() {}

    @SqlFunction(value = "GREATEST(value...)", doc = "The largest argument, or NULL if any is.")
    @SqlFunction(value = "GREATEST_IGNORE_NULLS(value...)", doc = "The largest argument that is not NULL.")
    @SqlFunction(value = "LEAST(value...)", doc = "The smallest argument, or NULL if any is.")
    @SqlFunction(value = "LEAST_IGNORE_NULLS(value...)", doc = "The smallest argument that is not NULL.")
    public static Expr resolve(Invocation call) {
        return reduce(call.name(), call.casts().unify(call.arguments()));
    }

    private static Expr reduce(String name, List<Expr> values) {
        if (values.size() == 1) {
            return values.getFirst();
        }
        Expr left = reduce(name, values.subList(0, values.size() / 2));
        Expr right = reduce(name, values.subList(values.size() / 2, values.size()));
        if (!name.endsWith("IGNORE_NULLS")) {
            return pick(name, left, right);
        }
        return Calls.share(
                left,
                first -> Calls.share(
                        right,
                        second -> Calls.fold(
                                new Expr.Coalesce(List.of(pick(name, first, second), first, second), left.type()))));
    }

    private static Expr pick(String name, Expr left, Expr right) {
        String method = switch (left.type().lane()) {
            case INTEGER -> "extremeExact";
            case REAL -> "extremeReal";
            case BYTES -> "extremeBytes";
        };
        return Calls.call(Extremes.class, method, left.type(), left, right, Calls.bool(name.startsWith("GREATEST")));
    }

    @NeverFails
    @Monotonic({0, 1})
    public static long extremeExact(long left, long right, boolean greatest) {
        return greatest ? Math.max(left, right) : Math.min(left, right);
    }

    public static Int128 extremeExact(Int128 left, Int128 right, boolean greatest) {
        return (Int128.compare(left, right) > 0) == greatest ? left : right;
    }

    @NeverFails
    @Monotonic({0, 1})
    public static double extremeReal(double left, double right, boolean greatest) {
        return (Real.compare(left, right) > 0) == greatest ? left : right;
    }

    @NeverFails
    @Monotonic({0, 1})
    public static Bytes extremeBytes(Bytes left, Bytes right, boolean greatest) {
        return (Bytes.compare(left, right) > 0) == greatest ? left : right;
    }
}
