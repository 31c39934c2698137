package dev.firn.functions.operator;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.calendar.Dates;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.numeric.Arithmetic;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;

/** Sends each operator to the arithmetic that its operands' types call for. */
public final class Operators {
    private Operators() {}

    @SqlFunction(value = "+(left, right)", doc = "Adds two numbers, or days to a date.")
    public static Expr add(Invocation call) {
        int date = call.kind(0) == TypeKind.DATE ? 0 : call.kind(1) == TypeKind.DATE ? 1 : -1;
        if (date >= 0) {
            return addDays(call.argument(date), days(call, 1 - date));
        }
        return numbers(call).add(call.argument(0), call.argument(1));
    }

    @SqlFunction(value = "-(left, right)", doc = "Subtracts two numbers, days from a date, or two dates, giving days.")
    public static Expr subtract(Invocation call) {
        if (call.kind(1) == TypeKind.DATE || (call.kind(0) == TypeKind.DATE && call.kind(1) == TypeKind.VARCHAR)) {
            if (call.kind(0).isTimestamp()) {
                throw call.invalidTypes();
            }
            return Calls.call(
                    Ticks.class,
                    "subtract",
                    DataType.number(9, 0),
                    call.argument(0, DataType.DATE),
                    call.argument(1, DataType.DATE));
        } else if (call.kind(0) == TypeKind.DATE) {
            return addDays(call.argument(0), new Arithmetic(call.casts()).negate(days(call, 1)));
        }
        return numbers(call).subtract(call.argument(0), call.argument(1));
    }

    @SqlFunction("+(value)")
    public static Expr identity(Invocation call) {
        return numbers(call).operand(call.argument(0));
    }

    @SqlFunction("-(value)")
    public static Expr negate(Invocation call) {
        return numbers(call).negate(call.argument(0));
    }

    @SqlFunction(value = "*(left, right)", doc = "Multiplies two numbers.")
    public static Expr multiply(Invocation call) {
        return numbers(call).multiply(call.argument(0), call.argument(1));
    }

    @SqlFunction(value = "/(dividend, divisor)", doc = "Divides, rounding to six more fraction digits, up to twelve.")
    public static Expr divide(Invocation call) {
        return numbers(call).divide(call.argument(0), call.argument(1));
    }

    @SqlFunction(value = "%(dividend, divisor)", doc = "The remainder, with the sign of the dividend.")
    public static Expr remainder(Invocation call) {
        return numbers(call).remainder(call.argument(0), call.argument(1));
    }

    private static Expr days(Invocation call, int index) {
        if (!Casts.isImplicit(call.kind(index), TypeKind.NUMBER)) {
            throw call.invalidTypes();
        }
        return call.argument(index, DataType.INTEGER);
    }

    private static Expr addDays(Expr date, Expr days) {
        return Calls.call(Dates.class, "addDays", DataType.DATE, date, days);
    }

    private static Arithmetic numbers(Invocation call) {
        for (Expr argument : call.arguments()) {
            if (!Casts.isImplicit(argument.type().kind(), TypeKind.NUMBER)) {
                throw call.invalidTypes();
            }
        }
        return new Arithmetic(call.casts());
    }
}
