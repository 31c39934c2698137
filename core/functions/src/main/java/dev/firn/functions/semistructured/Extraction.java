package dev.firn.functions.semistructured;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantNumber;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.SqlFunction;
import org.jspecify.annotations.Nullable;

/** Reaches into arrays and objects. Whatever is not there is NULL. */
public final class Extraction {
    private Extraction() {}

    @NeverFails
    @SqlFunction(
            value = "GET(VARIANT, index INTEGER) -> VARIANT",
            doc = "An array's element, counted from 0, or an object's field.")
    public static @Nullable Bytes element(Bytes array, long index) {
        return Variant.isArray(array) && index >= 0 && index < Variant.size(array)
                ? Variant.defined(Variant.element(array, (int) index))
                : null;
    }

    @NeverFails
    @SqlFunction("GET(VARIANT, key VARCHAR) -> VARIANT")
    public static @Nullable Bytes field(Bytes object, Bytes key) {
        return Variant.isObject(object) ? Variant.field(object, key) : null;
    }

    @NeverFails
    @SqlFunction("GET(VARIANT, step VARIANT) -> VARIANT")
    public static @Nullable Bytes step(Bytes container, Bytes step) {
        return switch (Variant.kind(step)) {
            case VARCHAR -> field(container, Variant.bytesValue(step));
            case INTEGER, DECIMAL, DOUBLE -> element(container, Math.round(VariantNumber.toDouble(step)));
            default -> null;
        };
    }

    @NeverFails
    @SqlFunction(
            value = "GET_IGNORE_CASE(VARIANT, key VARCHAR) -> VARIANT",
            doc = "An object's field, in any letter case if there is no exact match.")
    public static @Nullable Bytes fieldIgnoringCase(Bytes object, Bytes key) {
        Bytes exact = field(object, key);
        if (exact != null || !Variant.isObject(object)) {
            return exact;
        }
        String wanted = key.toString();
        for (int index = Variant.size(object) - 1; index >= 0; index--) {
            if (Variant.keyAt(object, index).toString().equalsIgnoreCase(wanted)) {
                return Variant.valueAt(object, index);
            }
        }
        return null;
    }

    @SqlFunction(value = "GET_PATH(VARIANT, path VARCHAR) -> VARIANT", doc = "The value at a path such as `a.b[0]`.")
    public static @Nullable Bytes path(Bytes value, VariantPath path) {
        return path.follow(value);
    }

    @NeverFails
    @SqlFunction(value = "STRIP_NULL_VALUE(VARIANT) -> VARIANT", doc = "Turns JSON's null into SQL's NULL.")
    public static @Nullable Bytes stripNull(Bytes value) {
        return Variant.isJsonNull(value) ? null : value;
    }
}
