package dev.firn.functions.semistructured;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.VariantScratch;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes and changes objects. */
public final class ObjectFunctions {
    private ObjectFunctions() {}

    @SqlFunction(
            value = "OBJECT_CONSTRUCT(keys_and_values?...)",
            doc = "An object of keys and values in turn, without the pairs that have a NULL.")
    @SqlFunction(
            value = "OBJECT_CONSTRUCT_KEEP_NULL(keys_and_values?...)",
            doc = "OBJECT_CONSTRUCT, with JSON's null for a NULL value.")
    public static Expr resolveConstruct(Invocation call) {
        if (call.count() % 2 != 0) {
            throw call.invalid("each key needs a value");
        }
        List<Expr> arguments = new ArrayList<>(List.of(Calls.bool(call.name().endsWith("KEEP_NULL"))));
        for (int key : keysInOrder(call)) {
            arguments.add(
                    call.kind(key) == TypeKind.VARCHAR ? call.argument(key) : call.argument(key, DataType.VARCHAR));
            arguments.add(call.casts().explicit(call.argument(key + 1), DataType.VARIANT));
        }
        return Calls.call(ObjectFunctions.class, "construct", DataType.OBJECT, arguments);
    }

    /** Keys that are all constants are sorted here, and not again for each row. */
    private static List<Integer> keysInOrder(Invocation call) {
        List<Integer> places =
                IntStream.range(0, call.count() / 2).mapToObj(pair -> 2 * pair).toList();
        Map<Integer, Bytes> keys = new HashMap<>();
        for (int place : places) {
            if (!(call.argument(place) instanceof Expr.Literal(Bytes key, var _))) {
                return places;
            }
            keys.put(place, key);
        }
        return keys.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    public static Bytes construct(VariantScratch out, boolean keepNull, @Nullable Bytes... keysAndValues) {
        out.clear().beginObject();
        for (int index = 0; index < keysAndValues.length; index += 2) {
            Bytes key = keysAndValues[index];
            Bytes value = keysAndValues[index + 1];
            if (key != null && (value != null || keepNull)) {
                out.addText(key).add(value == null ? Variant.JSON_NULL : value);
            }
        }
        return out.endObject().view();
    }

    @SqlFunction(
            value = "ARRAYS_TO_OBJECT(keys ARRAY, values ARRAY) -> OBJECT",
            doc = "An object that pairs keys with values.")
    public static Bytes fromArrays(Bytes keys, Bytes values, VariantScratch out) {
        if (Variant.size(keys) != Variant.size(values)) {
            throw ErrorCode.BAD_ARGUMENT.error("Key array and value array had unequal lengths in ARRAYS_TO_OBJECT");
        }
        out.clear().beginObject();
        for (int index = 0; index < Variant.size(keys); index++) {
            Bytes key = Variant.element(keys, index);
            if (Variant.kind(key) == VariantKind.VARCHAR) {
                out.add(key).add(Objects.requireNonNullElse(Extraction.element(values, index), Variant.JSON_NULL));
            } else if (!Variant.isUndefined(key) && !Variant.isJsonNull(key)) {
                throw ErrorCode.BAD_ARGUMENT.error("Array of keys must contain only strings in ARRAYS_TO_OBJECT");
            }
        }
        return out.endObject().view();
    }

    @SqlFunction(
            value = "OBJECT_INSERT(OBJECT, key VARCHAR, ELEMENT, update BOOLEAN = FALSE) -> OBJECT",
            doc = "Adds a field or, with `update`, replaces one.")
    public static Bytes insert(
            Bytes object, @Nullable Bytes key, @Nullable Bytes value, boolean update, VariantScratch out) {
        beginWithFields(object, existing -> !update || !existing.equals(key), out);
        if (key != null && value != null) {
            out.addText(key).add(value);
        }
        return out.endObject().view();
    }

    @SqlFunction(
            value = "OBJECT_DELETE(OBJECT, keys VARCHAR...) -> OBJECT",
            doc = "Removes the fields with those keys.")
    public static Bytes delete(VariantScratch out, Bytes object, @Nullable Bytes... keys) {
        return beginWithFields(object, key -> !Arrays.asList(keys).contains(key), out)
                .endObject()
                .view();
    }

    @SqlFunction(
            value = "OBJECT_PICK(OBJECT, keys VARCHAR...) -> OBJECT",
            doc = "Keeps only the fields with those keys.")
    public static Bytes pick(VariantScratch out, Bytes object, @Nullable Bytes... keys) {
        return beginWithFields(object, key -> Arrays.asList(keys).contains(key), out)
                .endObject()
                .view();
    }

    @SqlFunction("OBJECT_PICK(OBJECT, keys ARRAY) -> OBJECT")
    public static Bytes pickListed(Bytes object, Bytes keys, VariantScratch out, VariantScratch text) {
        Predicate<Bytes> listed =
                key -> ArraySearching.position(text.clear().addText(key).view(), keys) != null;
        return beginWithFields(object, listed, out).endObject().view();
    }

    @SqlFunction(value = "OBJECT_KEYS(OBJECT) -> ARRAY", doc = "The keys, in order.")
    public static Bytes keys(Bytes object, VariantScratch out) {
        out.clear().beginArray();
        for (int index = 0; index < Variant.size(object); index++) {
            out.addText(Variant.keyAt(object, index));
        }
        return out.endArray().view();
    }

    private static VariantBuilder beginWithFields(Bytes object, Predicate<Bytes> keyTest, VariantBuilder out) {
        out.clear().beginObject();
        for (int index = 0; index < Variant.size(object); index++) {
            Bytes key = Variant.keyAt(object, index);
            if (keyTest.test(key)) {
                out.addText(key).add(Variant.valueAt(object, index));
            }
        }
        return out;
    }
}
