package dev.firn.functions.collecting;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.semistructured.ArraySearching;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;

/** Declares the aggregates that keep values. */
public final class Collecting {
    private static final int MAX_EXTREME_VALUES = 1000;

    private Collecting() {}

    @SqlFunction(
            value = "LISTAGG(value, delimiter VARCHAR = '')",
            doc = "Joins the values as text, in the order of WITHIN GROUP.")
    public static Expr list(Invocation call) {
        Expr text = call.casts().explicit(call.argument(0), DataType.VARCHAR);
        Expr delimiter = Calls.text(call.constantText(1));
        return call.withinGroup().isEmpty()
                ? call.aggregate(JoinedText.class, DataType.VARCHAR, text, delimiter)
                : call.aggregate(OrderedValues.AsText.class, DataType.VARCHAR, text, sortKey(call), delimiter);
    }

    @SqlFunction(value = "ARRAY_AGG|ARRAYAGG(value)", doc = "The values as an array, in the order of WITHIN GROUP.")
    public static Expr array(Invocation call) {
        Expr array = call.aggregate(OrderedValues.AsArray.class, DataType.ARRAY, variant(call, 0), sortKey(call));
        // DISTINCT goes by the bytes, in which equal variants and equal instants can differ.
        return call.distinct() && !call.casts().groupingKey(call.argument(0)).equals(call.argument(0))
                ? Calls.call(ArraySearching.class, "distinct", DataType.ARRAY, array)
                : array;
    }

    private static Expr sortKey(Invocation call) {
        if (call.distinct()
                && call.withinGroup().stream().anyMatch(order -> !order.key().equals(call.argument(0)))) {
            throw call.invalid("with DISTINCT, WITHIN GROUP can order only by the argument");
        }
        return Packing.sortKey(call.withinGroup(), call.casts());
    }

    @SqlFunction(value = "OBJECT_AGG|OBJECTAGG(key VARCHAR, value)", doc = "An object of the pairs without a NULL.")
    public static Expr object(Invocation call) {
        return call.aggregate(OrderedValues.AsObject.class, DataType.OBJECT, variant(call, 1), call.argument(0));
    }

    @SqlFunction(value = "ARRAY_UNIQUE_AGG(value)", doc = "The distinct values as an array.")
    public static Expr unique(Invocation call) {
        return call.aggregate(Multiset.OfValues.class, DataType.ARRAY, variant(call, 0));
    }

    @SqlFunction(value = "ARRAY_UNION_AGG(ARRAY)", doc = "Each element as often as the array that has it most often.")
    public static Expr union(Invocation call) {
        return call.aggregate(Multiset.OfArrays.class, DataType.ARRAY, call.argument(0));
    }

    @SqlFunction(value = "MODE(value)", doc = "The most frequent value; of several, the smallest.")
    public static Expr mode(Invocation call) {
        Expr value = Packing.withoutReals(call.argument(0));
        Class<?> counter = value.type().lane() == Lane.BYTES ? Mode.class : IntegerMode.class;
        return Packing.withReals(call.aggregate(counter, value.type(), value), call.type(0));
    }

    @SqlFunction(
            value = "MIN_BY(value, key, count INTEGER?)",
            doc = "The value in the row with the smallest key, or an array from that many rows.")
    @SqlFunction(
            value = "MAX_BY(value, key, count INTEGER?)",
            doc = "The value in the row with the largest key, or an array from that many rows.")
    public static Expr atExtreme(Invocation call) {
        Expr key = call.casts().groupingKey(call.argument(1));
        Expr largest = Calls.bool(call.name().equals("MAX_BY"));
        if (call.count() == 2) {
            Expr value = Packing.withoutReals(call.argument(0));
            Expr best = call.aggregate(
                    AtExtreme.of(value.type().lane(), key.type().lane()),
                    value.type(),
                    Packing.withoutReals(key),
                    largest,
                    value);
            return Packing.withReals(best, call.type(0));
        }
        long count = call.constantInteger(2);
        if (count < 1 || count > MAX_EXTREME_VALUES) {
            throw call.invalid("the count must be from 1 to " + MAX_EXTREME_VALUES);
        }
        return call.aggregate(
                key.type().lane() == Lane.BYTES ? BestValues.ByBytes.class : BestValues.ByInteger.class,
                DataType.ARRAY,
                Packing.withoutReals(key),
                largest,
                variant(call, 0),
                call.argument(2));
    }

    private static Expr variant(Invocation call, int index) {
        return call.casts().explicit(call.argument(index), DataType.VARIANT);
    }
}
