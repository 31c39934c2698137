package dev.firn.functions.semistructured;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantKeys;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.VariantScratch;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Functions that compare the elements of arrays. Undefined elements equal each other here. */
public final class ArraySearching {
    private static final Comparator<Bytes> SQL_ORDER =
            (left, right) -> Bytes.compare(VariantKeys.of(left), VariantKeys.of(right));

    private ArraySearching() {}

    @NeverFails
    @SqlFunction(
            value = "ARRAY_SIZE(VARIANT) -> NUMBER(9,0)",
            doc = "The number of elements, or NULL if it is no array.")
    public static @Nullable Integer size(Bytes array) {
        return Variant.isArray(array) ? Variant.size(array) : null;
    }

    @NeverFails
    @SqlFunction(
            value = "ARRAY_POSITION(ELEMENT, ARRAY) -> NUMBER(9,0)",
            doc = "The index of the first equal element, or NULL.")
    public static @Nullable Integer position(@Nullable Bytes value, Bytes array) {
        Bytes wanted = value == null ? Variant.UNDEFINED : VariantKeys.of(value);
        Bytes keys = VariantKeys.of(array);
        if (ByteSearch.indexOf(keys, wanted, 0) < 0) {
            return null;
        }
        for (int index = 0; index < Variant.size(keys); index++) {
            if (Bytes.equal(Variant.element(keys, index), wanted)) {
                return index;
            }
        }
        return null;
    }

    @NeverFails
    @SqlFunction(value = "ARRAY_CONTAINS(ELEMENT, ARRAY) -> BOOLEAN", doc = "Whether an element equals the value.")
    public static @Nullable Boolean contains(@Nullable Bytes value, Bytes array) {
        boolean found = position(value, array) != null;
        return (found || value != null) ? found : null;
    }

    @SqlFunction(value = "ARRAY_REMOVE(ARRAY, ELEMENT) -> ARRAY", doc = "Removes the elements that equal the value.")
    public static Bytes remove(Bytes array, Bytes value, VariantScratch out) {
        return ArrayBuilding.keep(array, element -> SQL_ORDER.compare(element, value) != 0, out);
    }

    @SqlFunction(value = "ARRAY_DISTINCT(ARRAY) -> ARRAY", doc = "Removes repeated elements.")
    public static Bytes distinct(Bytes array, VariantScratch out) {
        Set<Bytes> seen = new HashSet<>();
        return ArrayBuilding.keep(array, element -> seen.add(VariantKeys.of(element)), out);
    }

    @SqlFunction(
            value = "ARRAY_EXCEPT(ARRAY, removed ARRAY) -> ARRAY",
            doc = "Removes one equal element for each element of the second array.")
    public static Bytes except(Bytes array, Bytes removed, VariantScratch out) {
        return ArrayBuilding.keep(array, takeFrom(removed).negate(), out);
    }

    @SqlFunction(
            value = "ARRAY_INTERSECTION(ARRAY, ARRAY) -> ARRAY",
            doc = "The elements in both, as often as they are in both.")
    public static Bytes intersection(Bytes array, Bytes other, VariantScratch out) {
        return ArrayBuilding.keep(array, takeFrom(other), out);
    }

    @NeverFails
    @SqlFunction(value = "ARRAYS_OVERLAP(ARRAY, ARRAY) -> BOOLEAN", doc = "Whether they have an element in common.")
    public static boolean overlap(Bytes array, Bytes other) {
        return elements(array).stream().anyMatch(takeFrom(other));
    }

    /** Holds for a value as many times as the array has it. */
    private static Predicate<Bytes> takeFrom(Bytes array) {
        Map<Bytes, Integer> left = new HashMap<>();
        for (Bytes key : elements(VariantKeys.of(array))) {
            left.merge(key, 1, Integer::sum);
        }
        return value -> left.merge(VariantKeys.of(value), -1, Integer::sum) >= 0;
    }

    @NeverFails
    @SqlFunction(value = "ARRAY_MIN(ARRAY) -> VARIANT", doc = "The least element that is not undefined.")
    public static @Nullable Bytes min(Bytes array) {
        return extreme(array, -1);
    }

    @NeverFails
    @SqlFunction(value = "ARRAY_MAX(ARRAY) -> VARIANT", doc = "The greatest element that is not undefined.")
    public static @Nullable Bytes max(Bytes array) {
        return extreme(array, 1);
    }

    private static @Nullable Bytes extreme(Bytes array, int direction) {
        Bytes best = null;
        for (int index = 0; index < Variant.size(array); index++) {
            Bytes element = Variant.defined(Variant.element(array, index));
            if (element != null && (best == null || Integer.signum(SQL_ORDER.compare(element, best)) == direction)) {
                best = element;
            }
        }
        return best;
    }

    @SqlFunction(value = "ARRAY_SORT(ARRAY, ascending BOOLEAN = TRUE) -> ARRAY", doc = "The elements in order.")
    public static Bytes sort(Bytes array, boolean ascending, VariantScratch out) {
        return sortPlacingNulls(array, ascending, !ascending, out);
    }

    @SqlFunction("ARRAY_SORT(ARRAY, ascending BOOLEAN, nulls_first BOOLEAN) -> ARRAY")
    public static Bytes sortPlacingNulls(Bytes array, boolean ascending, boolean nullsFirst, VariantScratch out) {
        List<Bytes> elements = elements(array);
        elements.sort(Comparator.<Bytes, Boolean>comparing(element -> Variant.isUndefined(element) != nullsFirst)
                .thenComparing(ascending ? SQL_ORDER : SQL_ORDER.reversed()));
        out.clear().beginArray();
        elements.forEach(out::add);
        return out.endArray().view();
    }

    static List<Bytes> elements(Bytes array) {
        List<Bytes> elements = new ArrayList<>(Variant.size(array));
        for (int index = 0; index < Variant.size(array); index++) {
            elements.add(Variant.element(array, index));
        }
        return elements;
    }
}
