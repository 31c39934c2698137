package dev.firn.functions.aggregate;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.Variant;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.numeric.Arithmetic;
import dev.firn.functions.routine.AggregateRoutine;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The everyday aggregates. */
public final class GeneralAggregates {
    /** A sum has this many more digits than its terms. */
    private static final int SUM_DIGITS = 12;

    private static final int WINDOW_AVERAGE_DIGITS = 3;

    private GeneralAggregates() {}

    @SqlFunction(
            value = "COUNT(value?...)",
            doc = "Counts the rows, or those in which no argument is NULL or JSON null.")
    public static Expr count(Invocation call) {
        List<Expr> counted = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            Expr value = argument.type().kind() == TypeKind.VARIANT
                    ? Calls.call(GeneralAggregates.class, "unlessJsonNull", DataType.VARIANT, argument)
                    : argument;
            if (call.distinct()) {
                counted.add(call.casts().groupingKey(value));
            } else if (!(value instanceof Expr.Literal literal && literal.value() != null)) {
                counted.add(value);
            }
        }
        return call.aggregate(CountRows.class, DataType.COUNT, counted.toArray(Expr[]::new));
    }

    @NeverFails
    public static @Nullable Bytes unlessJsonNull(Bytes variant) {
        return Variant.isJsonNull(variant) ? null : variant;
    }

    @SqlFunction(
            value = "COUNT_IF(BOOLEAN)",
            doc = "Counts the rows in which a condition is true; NULL if there are no rows.")
    public static Expr countIf(Invocation call) {
        return sum(call, Calls.choose(call.argument(0), Calls.number("1"), Calls.number("0")));
    }

    @SqlFunction(value = "SUM(NUMBER)", doc = "The sum.")
    @SqlFunction("SUM(FLOAT)")
    public static Expr sum(Invocation call) {
        return sum(call, call.argument(0));
    }

    private static Expr sum(Invocation call, Expr value) {
        DataType type = value.type();
        return type.kind() == TypeKind.FLOAT
                ? call.aggregate(SumReal.class, type, value)
                : call.aggregate(
                        SumExact.class,
                        Arithmetic.type(type.precision() - type.scale() + SUM_DIGITS, type.scale()),
                        value);
    }

    @SqlFunction(value = "AVG(NUMBER)", doc = "The mean.")
    @SqlFunction("AVG(FLOAT)")
    public static Expr average(Invocation call) {
        Arithmetic arithmetic = new Arithmetic(call.casts());
        Expr count = call.aggregate(CountRows.class, DataType.COUNT, call.argument(0));
        // With no rows the sum is NULL, so a count of zero never divides.
        return call.window()
                ? arithmetic.divide(sum(call), count, WINDOW_AVERAGE_DIGITS)
                : arithmetic.divide(sum(call), count);
    }

    @SqlFunction(value = "MIN(value)", doc = "The smallest value.")
    @SqlFunction(value = "ANY_VALUE(value)", doc = "One of the values.")
    @SqlFunction(value = "BOOLAND_AGG(BOOLEAN)", doc = "Whether every value is true.")
    public static Expr min(Invocation call) {
        return extreme(
                call,
                switch (call.type(0).lane()) {
                    case INTEGER -> MinExact.class;
                    case REAL -> MinReal.class;
                    case BYTES -> MinBytes.class;
                });
    }

    @SqlFunction(value = "MAX(value)", doc = "The largest value.")
    @SqlFunction(value = "BOOLOR_AGG(BOOLEAN)", doc = "Whether any value is true.")
    public static Expr max(Invocation call) {
        return extreme(
                call,
                switch (call.type(0).lane()) {
                    case INTEGER -> MaxExact.class;
                    case REAL -> MaxReal.class;
                    case BYTES -> MaxBytes.class;
                });
    }

    /** DISTINCT changes nothing here, so it is dropped. */
    private static Expr extreme(Invocation call, Class<?> owner) {
        return new Expr.Aggregate(AggregateRoutine.id(owner), call.arguments(), false, call.type(0));
    }

    @SqlFunction(value = "BOOLXOR_AGG(BOOLEAN)", doc = "Whether exactly one value is true.")
    public static Expr exactlyOne(Invocation call) {
        Expr trues = sum(call, Calls.retype(call.argument(0), DataType.number(1, 0)));
        return call.casts().compare(Comparison.EQUAL, trues, Calls.integer(1));
    }
}
