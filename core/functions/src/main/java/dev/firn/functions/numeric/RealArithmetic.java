package dev.firn.functions.numeric;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Real;
import dev.firn.functions.routine.NeverFails;
import java.util.function.DoubleBinaryOperator;

/** Arithmetic on FLOATs. Its range rules hold only for finite operands, which cannot give NaN. */
public final class RealArithmetic {
    private RealArithmetic() {}

    @NeverFails
    public static double add(double left, double right) {
        return left + right;
    }

    public static Bounds addRange(Bounds left, Bounds right) {
        return corners(left, right, RealArithmetic::add);
    }

    @NeverFails
    public static double subtract(double left, double right) {
        return left - right;
    }

    public static Bounds subtractRange(Bounds left, Bounds right) {
        return corners(left, right, RealArithmetic::subtract);
    }

    @NeverFails
    public static double multiply(double left, double right) {
        return left * right;
    }

    public static Bounds multiplyRange(Bounds left, Bounds right) {
        return corners(left, right, RealArithmetic::multiply);
    }

    public static double divide(double dividend, double divisor) {
        if (divisor == 0) {
            throw ExactArithmetic.divisionByZero();
        }
        return dividend / divisor;
    }

    public static Bounds divideRange(Bounds dividend, Bounds divisor) {
        return divisor.min() instanceof Real(double low)
                        && divisor.max() instanceof Real(double high)
                        && (low > 0 || high < 0)
                ? corners(dividend, divisor, RealArithmetic::divide)
                : Bounds.UNKNOWN;
    }

    public static double remainder(double dividend, double divisor) {
        if (divisor == 0) {
            throw ExactArithmetic.divisionByZero();
        }
        return dividend % divisor;
    }

    private static Bounds corners(Bounds left, Bounds right, DoubleBinaryOperator operator) {
        if (left.min() instanceof Real(double leftMin)
                && left.max() instanceof Real(double leftMax)
                && right.min() instanceof Real(double rightMin)
                && right.max() instanceof Real(double rightMax)
                && Double.isFinite((leftMax - leftMin) + (rightMax - rightMin))) {
            Bounds result = Bounds.EMPTY;
            for (double first : new double[] {leftMin, leftMax}) {
                result = result.union(Bounds.of(new Real(operator.applyAsDouble(first, rightMin))))
                        .union(Bounds.of(new Real(operator.applyAsDouble(first, rightMax))));
            }
            return result;
        }
        return Bounds.UNKNOWN;
    }
}
