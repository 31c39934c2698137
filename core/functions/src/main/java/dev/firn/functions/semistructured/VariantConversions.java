package dev.firn.functions.semistructured;

import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.Variant;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.cast.VariantUnwrapping;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;

/** The functions that spell a cast to a semi-structured type, and the way from an array to text. */
public final class VariantConversions {
    private VariantConversions() {}

    @SqlFunction(value = "TO_VARIANT(value)", doc = "The value as a variant. Text is not parsed.")
    @SqlFunction(value = "TO_ARRAY(value)", doc = "An array as it is, and any other value as an array of one.")
    @SqlFunction(value = "TO_OBJECT(VARIANT)", doc = "The object that a variant holds.")
    public static Expr resolve(Invocation call) {
        TypeKind kind = TypeKind.valueOf(call.name().substring("TO_".length()));
        return call.casts().explicit(call.argument(0), Casts.widest(kind));
    }

    @SqlFunction(
            value = "ARRAY_TO_STRING(ARRAY, separator VARCHAR, @TIMEZONE) -> VARCHAR",
            doc = "Joins the elements as text. A null element counts as empty.")
    public static Bytes join(Bytes array, Bytes separator, JsonPrinter printer, Scratch out) {
        out.clear();
        for (int index = 0; index < Variant.size(array); index++) {
            Bytes text = VariantUnwrapping.toText(Variant.element(array, index), printer);
            out.put(index == 0 ? Bytes.EMPTY : separator).put(text == null ? Bytes.EMPTY : text);
        }
        return out.view();
    }
}
