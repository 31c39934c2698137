package dev.firn.functions.numeric;

import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;

/** Builds arithmetic on numbers, with Snowflake's rules for the precision and scale of the result. */
public record Arithmetic(Casts casts) {
    /** Products and quotients gain scale only up to this. */
    private static final int GROWN_SCALE = 12;

    private static final int DIVISION_DIGITS = 6;

    public Expr add(Expr left, Expr right) {
        return aligned("add", left, right, 1);
    }

    public Expr subtract(Expr left, Expr right) {
        return aligned("subtract", left, right, 1);
    }

    public Expr remainder(Expr left, Expr right) {
        return aligned("remainder", left, right, 0);
    }

    public Expr negate(Expr value) {
        Expr operand = operand(value);
        return isReal(operand)
                ? real("multiply", operand, Calls.real(-1))
                : call(ExactArithmetic.class, "negate", operand.type(), operand);
    }

    private Expr aligned(String method, Expr first, Expr second, int carry) {
        if (isReal(first) || isReal(second)) {
            return real(method, first, second);
        }
        Expr left = number(first);
        Expr right = number(second);
        int scale = Math.max(left.type().scale(), right.type().scale());
        DataType type = type(Math.max(whole(left), whole(right)) + carry, scale);
        return call(ExactArithmetic.class, method, type, withScale(left, scale), withScale(right, scale));
    }

    public Expr multiply(Expr first, Expr second) {
        if (isReal(first) || isReal(second)) {
            return real("multiply", first, second);
        }
        Expr left = number(first);
        Expr right = number(second);
        int full = left.type().scale() + right.type().scale();
        int scale = Math.min(
                full,
                Math.max(GROWN_SCALE, Math.max(left.type().scale(), right.type().scale())));
        DataType type = type(whole(left) + whole(right), scale);
        return scale == full
                ? call(ExactArithmetic.class, "multiply", type, left, right)
                : call(ExactArithmetic.class, "multiplyRounded", type, left, right, integer(full - scale));
    }

    public Expr divide(Expr left, Expr right) {
        return divide(left, right, DIVISION_DIGITS);
    }

    /** A quotient with up to {@code extraDigits} more fraction digits than the dividend. */
    public Expr divide(Expr first, Expr second, int extraDigits) {
        if (isReal(first) || isReal(second)) {
            return real("divide", first, second);
        }
        Expr left = number(first);
        Expr right = number(second);
        int leftScale = left.type().scale();
        int scale = Math.max(leftScale, Math.min(leftScale + extraDigits, GROWN_SCALE));
        DataType type = type(whole(left) + right.type().scale(), scale);
        return call(
                ExactArithmetic.class,
                "divide",
                type,
                left,
                right,
                integer(scale - leftScale + right.type().scale()));
    }

    /** The value as the NUMBER or FLOAT that arithmetic takes it for. */
    public Expr operand(Expr value) {
        return isReal(value) ? casts.implicit(value, DataType.FLOAT) : number(value);
    }

    private static boolean isReal(Expr value) {
        return value.type().kind() == TypeKind.FLOAT || value.type().kind() == TypeKind.VARIANT;
    }

    private Expr real(String method, Expr left, Expr right) {
        return call(
                RealArithmetic.class,
                method,
                DataType.FLOAT,
                casts.implicit(left, DataType.FLOAT),
                casts.implicit(right, DataType.FLOAT));
    }

    private Expr number(Expr value) {
        return casts.implicit(value, Casts.numberFor(value));
    }

    private Expr withScale(Expr value, int scale) {
        return casts.explicit(value, type(whole(value), scale));
    }

    private static int whole(Expr value) {
        return value.type().precision() - value.type().scale();
    }

    /** The NUMBER with that many digits before and after the point, as far as 38 digits allow. */
    public static DataType type(int whole, int scale) {
        return DataType.number(Math.clamp((long) whole + scale, 1, DataType.MAX_PRECISION), scale);
    }
}
