package dev.firn.functions.sketch;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.call.Calls;
import dev.firn.functions.digest.RowHash;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;

/** Declares the aggregates that build and combine sketches. */
public final class SketchAggregates {
    private SketchAggregates() {}

    @SqlFunction(
            value = "APPROX_COUNT_DISTINCT|HLL(value...)",
            doc = "Estimates COUNT(DISTINCT ...), typically within 2%.")
    public static Expr countDistinct(Invocation call) {
        return call.aggregate(Cardinality.Counting.class, DataType.COUNT, Cardinality.hash(call));
    }

    @SqlFunction(value = "HLL_ACCUMULATE(value...)", doc = "The state of HLL.")
    public static Expr accumulateDistinct(Invocation call) {
        return call.aggregate(Cardinality.Adding.class, DataType.BINARY, Cardinality.hash(call));
    }

    @SqlFunction(value = "HLL_COMBINE(state BINARY)", doc = "Merges states of HLL.")
    public static Expr combineDistinct(Invocation call) {
        return call.aggregate(Cardinality.Combining.class, DataType.BINARY, call.argument(0));
    }

    @SqlFunction(
            value = "APPROX_PERCENTILE(FLOAT, fraction FLOAT)",
            doc = "Estimates PERCENTILE_CONT in bounded memory.")
    public static Expr percentile(Invocation call) {
        Expr fraction = new Expr.Literal(call.constant(1, DataType.FLOAT), DataType.FLOAT);
        return Calls.call(Quantiles.class, "estimate", DataType.FLOAT, accumulatePercentile(call), fraction);
    }

    @SqlFunction(value = "APPROX_PERCENTILE_ACCUMULATE(FLOAT)", doc = "The state of APPROX_PERCENTILE.")
    public static Expr accumulatePercentile(Invocation call) {
        return call.aggregate(Quantiles.Adding.class, DataType.OBJECT, call.argument(0));
    }

    @SqlFunction(value = "APPROX_PERCENTILE_COMBINE(state OBJECT)", doc = "Merges states of APPROX_PERCENTILE.")
    public static Expr combinePercentile(Invocation call) {
        return call.aggregate(Quantiles.Combining.class, DataType.OBJECT, call.argument(0));
    }

    @SqlFunction(
            value = "APPROX_TOP_K(value, k INTEGER = 1, counters INTEGER = 10000)",
            doc = "Estimates the k most frequent values, as an array of [value, count].")
    public static Expr topK(Invocation call) {
        return Calls.call(
                FrequentValues.class,
                "estimate",
                DataType.ARRAY,
                frequencies(call, 2),
                size(call, 1, FrequentValues.MAX_COUNTERS));
    }

    @SqlFunction(value = "APPROX_TOP_K_ACCUMULATE(value, counters INTEGER)", doc = "The state of APPROX_TOP_K.")
    public static Expr accumulateTopK(Invocation call) {
        return frequencies(call, 1);
    }

    private static Expr frequencies(Invocation call, int counters) {
        Expr variant = call.casts().explicit(call.argument(0), DataType.VARIANT);
        return call.aggregate(
                FrequentValues.Adding.class,
                DataType.OBJECT,
                variant,
                size(call, counters, FrequentValues.MAX_COUNTERS));
    }

    @SqlFunction(
            value = "APPROX_TOP_K_COMBINE(state OBJECT, counters INTEGER?)",
            doc = "Merges states of APPROX_TOP_K.")
    public static Expr combineTopK(Invocation call) {
        Expr counters = call.count() > 1 ? size(call, 1, FrequentValues.MAX_COUNTERS) : Calls.integer(0);
        return call.aggregate(FrequentValues.Combining.class, DataType.OBJECT, call.argument(0), counters);
    }

    @SqlFunction(value = "MINHASH(k INTEGER, value...)", doc = "A state of k hashes that stands for the set of values.")
    public static Expr minHash(Invocation call) {
        Expr hash = RowHash.of(call.arguments().subList(1, call.count()), call.casts());
        return call.aggregate(MinHash.Adding.class, DataType.OBJECT, hash, size(call, 0, MinHash.MAX_HASHES));
    }

    @SqlFunction(value = "MINHASH_COMBINE(state OBJECT)", doc = "The MINHASH of the union of the sets.")
    public static Expr combineMinHash(Invocation call) {
        return call.aggregate(MinHash.Combining.class, DataType.OBJECT, call.argument(0));
    }

    @SqlFunction(
            value = "APPROXIMATE_SIMILARITY|APPROXIMATE_JACCARD_INDEX(state OBJECT)",
            doc = "Estimates, from MINHASH states, the share of the sets' union that is in all of them.")
    public static Expr similarity(Invocation call) {
        return call.aggregate(MinHash.Comparing.class, DataType.FLOAT, call.argument(0));
    }

    @SqlFunction(value = "BITMAP_CONSTRUCT_AGG(position INTEGER)", doc = "A bitmap with those positions set.")
    public static Expr bitmap(Invocation call) {
        return call.aggregate(Bitmaps.Adding.class, DataType.BINARY, call.argument(0));
    }

    @SqlFunction(value = "BITMAP_OR_AGG(bitmap BINARY)", doc = "The positions set in any bitmap.")
    @SqlFunction(value = "BITMAP_AND_AGG(bitmap BINARY)", doc = "The positions set in every bitmap.")
    public static Expr combineBitmaps(Invocation call) {
        return call.aggregate(
                Bitmaps.Combining.class,
                DataType.BINARY,
                call.argument(0),
                Calls.bool(call.name().contains("AND")));
    }

    private static Expr size(Invocation call, int index, int most) {
        long size = call.constantInteger(index);
        if (size < 1 || size > most) {
            throw call.invalid("argument " + (index + 1) + " must be from 1 to " + most);
        }
        return Calls.integer(size);
    }
}
