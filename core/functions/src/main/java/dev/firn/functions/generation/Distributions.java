package dev.firn.functions.generation;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.CallState;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.Arrays;

/** Shapes a generator's value into a distribution. Equal generator values give equal results. */
public final class Distributions {
    private static final String ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final int MAX_ZIPF_ELEMENTS = 16_777_215;

    private Distributions() {}

    @SqlFunction(
            value = "UNIFORM(min NUMBER, max NUMBER, generator INTEGER)",
            doc = "A number from `min` to `max`, both included, each as likely as any other.")
    public static Expr resolveUniform(Invocation call) {
        DataType type = call.casts().commonType(call.type(0), call.type(1));
        return Calls.call(
                Distributions.class, "uniform", type, call.argument(0, type), call.argument(1, type), call.argument(2));
    }

    public static long uniform(long min, long max, long generator) {
        checkOrder(min <= max);
        long count = max - min + 1;
        return count == 0 ? mix(generator) : min + Math.unsignedMultiplyHigh(mix(generator), count);
    }

    public static Bounds uniformRange(Bounds min, Bounds max, Bounds generator) {
        return Bounds.between(min.min(), max.max());
    }

    @SqlFunction("UNIFORM(min FLOAT, max FLOAT, generator INTEGER) -> FLOAT")
    public static double uniformReal(double min, double max, long generator) {
        checkOrder(min <= max);
        double fraction = fraction(generator);
        return Math.clamp(min * (1 - fraction) + max * fraction, min, max + 0.0);
    }

    private static void checkOrder(boolean ordered) {
        if (!ordered) {
            throw ErrorCode.BAD_ARGUMENT.error("The minimum of UNIFORM is above its maximum");
        }
    }

    @NeverFails
    @SqlFunction(
            value = "NORMAL(mean FLOAT, deviation FLOAT, generator INTEGER) -> FLOAT",
            doc = "A normally distributed number.")
    public static double normal(double mean, double deviation, long generator) {
        // The Box-Muller transform.
        double radius = Math.sqrt(-2 * Math.log(1 - fraction(generator)));
        return mean + deviation * radius * Math.cos(2 * Math.PI * fraction(mix(generator)));
    }

    /** The running totals of the weights of one Zipf distribution. */
    public static final class ZipfWeights implements CallState {
        private double exponent;
        private double[] totals = {};

        double[] totals(double wantedExponent, int elements) {
            if (wantedExponent != exponent || elements != totals.length) {
                exponent = wantedExponent;
                totals = new double[elements];
                double total = 0;
                for (int index = 0; index < elements; index++) {
                    total += Math.pow(index + 1, -exponent);
                    totals[index] = total;
                }
            }
            return totals;
        }
    }

    @SqlFunction(
            value = "ZIPF(exponent FLOAT, elements INTEGER, generator INTEGER) -> NUMBER(9,0)",
            doc = "An integer from 1 to `elements`, with a Zipf distribution.")
    public static int zipf(double exponent, long elements, long generator, ZipfWeights weights) {
        if (elements < 1 || elements > MAX_ZIPF_ELEMENTS || Double.isNaN(exponent) || exponent < 0) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "ZIPF needs an exponent of 0 or more, and 1 to " + MAX_ZIPF_ELEMENTS + " elements");
        }
        double[] totals = weights.totals(exponent, (int) elements);
        int found = Arrays.binarySearch(totals, fraction(generator) * totals[totals.length - 1]);
        return found < 0 ? -found : found + 1;
    }

    @SqlFunction(value = "RANDSTR(length INTEGER, generator INTEGER) -> VARCHAR", doc = "Random letters and digits.")
    public static Bytes text(long length, long generator, Scratch out) {
        out.clear().reserve(length);
        long start = mix(generator);
        for (int index = 0; index < length; index++) {
            out.put(ALPHABET.charAt((int) uniform(0, ALPHABET.length() - 1, start + index)));
        }
        return out.view();
    }

    /** From 0 up to, but not including, 1. */
    private static double fraction(long generator) {
        return (mix(generator) >>> 11) * 0x1p-53;
    }

    /** SplitMix64, so that a plain count serves as a generator too. */
    static long mix(long value) {
        long mixed = (value + 1) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
