package dev.firn.functions.cast;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import org.jspecify.annotations.Nullable;

/** Conversions to and from VARIANT, OBJECT and ARRAY. */
final class VariantCasts {
    private VariantCasts() {}

    /** Null when there is no such conversion. */
    static @Nullable Expr convert(Expr value, DataType type, Casts casts) {
        return type.kind() == TypeKind.VARIANT && value.type().kind().isSemiStructured()
                ? Calls.retype(value, type)
                : null;
    }

    /** Bytes that are equal, and ordered, as the values are. */
    static Expr comparisonKey(Expr value) {
        return value;
    }
}
