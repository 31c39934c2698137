package dev.firn.functions.numeric;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.SqlFunction;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** Powers, logarithms and trigonometry. Angles are in radians. */
public final class RealFunctions {
    /** Beyond this, 1 is lost beside the square. */
    private static final double LARGE = 0x1p28;

    /** On ARM, Java's own power takes three times as long. A class of its own, so that it links late. */
    private static final class CLibrary {
        @SuppressWarnings("restricted")
        static final MethodHandle POW = Linker.nativeLinker()
                .downcallHandle(
                        Linker.nativeLinker().defaultLookup().findOrThrow("pow"),
                        FunctionDescriptor.of(
                                ValueLayout.JAVA_DOUBLE, ValueLayout.JAVA_DOUBLE, ValueLayout.JAVA_DOUBLE),
                        Linker.Option.critical(false));
    }

    private RealFunctions() {}

    private static double inDomain(boolean valid, String function, double value) {
        if (!valid && !Double.isNaN(value)) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "Invalid floating point operation: " + function + "(" + NumberText.formatReal(value) + ")");
        }
        return value;
    }

    @SqlFunction(value = "PI() -> FLOAT", doc = "The ratio of a circle's circumference to its diameter.")
    @NeverFails
    public static double pi() {
        return Math.PI;
    }

    @SqlFunction(value = "POWER|POW(base FLOAT, exponent FLOAT) -> FLOAT", doc = "Raises to a power.")
    @NeverFails
    public static double power(double base, double exponent) {
        if (exponent == 2) {
            return base * base;
        }
        try {
            // C gives 1 for a NaN power of 1, where SQL gives NaN.
            return Double.isNaN(exponent) ? exponent : (double) CLibrary.POW.invokeExact(base, exponent);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @SqlFunction(value = "LOG(base FLOAT, FLOAT) -> FLOAT", doc = "The logarithm to a base.")
    public static double log(double base, double value) {
        inDomain(base > 0 && base != 1, "log", base);
        return base == 10 ? Math.log10(inDomain(value > 0, "log", value)) : ln(value) / Math.log(base);
    }

    @SqlFunction(value = "ATAN2(y FLOAT, x FLOAT) -> FLOAT", doc = "The angle of the point (x, y).")
    @NeverFails
    public static double atan2(double y, double x) {
        return Math.atan2(y, x);
    }

    @SqlFunction(value = "ASINH(FLOAT) -> FLOAT", doc = "The inverse hyperbolic sine.")
    @NeverFails
    public static double asinh(double value) {
        double size = Math.abs(value);
        double result = size > LARGE
                ? Math.log(size) + Math.log(2)
                : Math.log1p(size + size * size / (1 + Math.sqrt(1 + size * size)));
        return Math.copySign(result, value);
    }

    @SqlFunction(value = "ACOSH(FLOAT) -> FLOAT", doc = "The inverse hyperbolic cosine.")
    public static double acosh(double value) {
        double above = inDomain(value >= 1, "acosh", value) - 1;
        return value > LARGE ? Math.log(value) + Math.log(2) : Math.log1p(above + Math.sqrt(above * (above + 2)));
    }

    @SqlFunction(value = "ATANH(FLOAT) -> FLOAT", doc = "The inverse hyperbolic tangent.")
    public static double atanh(double value) {
        return (Math.log1p(inDomain(Math.abs(value) <= 1, "atanh", value)) - Math.log1p(-value)) / 2;
    }

    @SqlFunction(value = "SQRT(FLOAT) -> FLOAT", doc = "The square root.")
    @Monotonic
    public static double sqrt(double value) {
        return Math.sqrt(inDomain(value >= 0, "sqrt", value));
    }

    @SqlFunction(value = "CBRT(FLOAT) -> FLOAT", doc = "The cube root.")
    @NeverFails
    public static double cbrt(double value) {
        return Math.cbrt(value);
    }

    @SqlFunction(value = "SQUARE(FLOAT) -> FLOAT", doc = "The value times itself.")
    @NeverFails
    public static double square(double value) {
        return value * value;
    }

    @SqlFunction(value = "EXP(FLOAT) -> FLOAT", doc = "Raises e to a power.")
    @NeverFails
    @Monotonic
    public static double exp(double value) {
        return Math.exp(value);
    }

    @SqlFunction(value = "LN(FLOAT) -> FLOAT", doc = "The natural logarithm.")
    @Monotonic
    public static double ln(double value) {
        return Math.log(inDomain(value > 0, "log", value));
    }

    @SqlFunction(value = "SIN(FLOAT) -> FLOAT", doc = "The sine.")
    @NeverFails
    public static double sin(double value) {
        return Math.sin(value);
    }

    @SqlFunction(value = "COS(FLOAT) -> FLOAT", doc = "The cosine.")
    @NeverFails
    public static double cos(double value) {
        return Math.cos(value);
    }

    @SqlFunction(value = "TAN(FLOAT) -> FLOAT", doc = "The tangent.")
    @NeverFails
    public static double tan(double value) {
        return Math.tan(value);
    }

    @SqlFunction(value = "COT(FLOAT) -> FLOAT", doc = "The cotangent.")
    @NeverFails
    public static double cot(double value) {
        return 1 / Math.tan(value);
    }

    @SqlFunction(value = "ASIN(FLOAT) -> FLOAT", doc = "The inverse sine.")
    @Monotonic
    public static double asin(double value) {
        return Math.asin(inDomain(Math.abs(value) <= 1, "asin", value));
    }

    @SqlFunction(value = "ACOS(FLOAT) -> FLOAT", doc = "The inverse cosine.")
    @Monotonic
    public static double acos(double value) {
        return Math.acos(inDomain(Math.abs(value) <= 1, "acos", value));
    }

    @SqlFunction(value = "ATAN(FLOAT) -> FLOAT", doc = "The inverse tangent.")
    @NeverFails
    @Monotonic
    public static double atan(double value) {
        return Math.atan(value);
    }

    @SqlFunction(value = "SINH(FLOAT) -> FLOAT", doc = "The hyperbolic sine.")
    @NeverFails
    public static double sinh(double value) {
        return Math.sinh(value);
    }

    @SqlFunction(value = "COSH(FLOAT) -> FLOAT", doc = "The hyperbolic cosine.")
    @NeverFails
    public static double cosh(double value) {
        return Math.cosh(value);
    }

    @SqlFunction(value = "TANH(FLOAT) -> FLOAT", doc = "The hyperbolic tangent.")
    @NeverFails
    public static double tanh(double value) {
        return Math.tanh(value);
    }

    @SqlFunction(value = "DEGREES(FLOAT) -> FLOAT", doc = "Converts radians to degrees.")
    @NeverFails
    @Monotonic
    public static double degrees(double value) {
        return Math.toDegrees(value);
    }

    @SqlFunction(value = "RADIANS(FLOAT) -> FLOAT", doc = "Converts degrees to radians.")
    @NeverFails
    @Monotonic
    public static double radians(double value) {
        return Math.toRadians(value);
    }
}
