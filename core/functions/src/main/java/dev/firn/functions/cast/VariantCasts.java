package dev.firn.functions.cast;

import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.session.Setting;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/** Conversions to and from VARIANT, OBJECT and ARRAY. JSON's null becomes NULL in every other type. */
final class VariantCasts {
    private VariantCasts() {}

    /** Null when there is no such conversion. */
    static @Nullable Expr convert(Expr value, DataType type, Casts casts) {
        TypeKind from = value.type().kind();
        return switch (type.kind()) {
            case VARIANT -> wrap(value);
            case ARRAY -> call(VariantWrapping.class, "toArray", type, wrap(value));
            case VARCHAR -> {
                Expr zone = Calls.text(casts.settings().get(Setting.TIMEZONE));
                yield casts.explicit(call(VariantUnwrapping.class, "toText", DataType.VARCHAR, value, zone), type);
            }
            default -> from == TypeKind.VARIANT ? unwrap(value, type, casts) : null;
        };
    }

    /** Bytes that are equal, and ordered, as the values are. */
    static Expr comparisonKey(Expr value) {
        return call(VariantWrapping.class, "key", value.type(), value);
    }

    /** Bytes that compare exactly as a NUMBER does, or as a variant that is read as a number. */
    static Expr numberKey(Expr value) {
        return call(VariantUnwrapping.class, "numberKey", DataType.BINARY, wrap(value));
    }

    private static Expr wrap(Expr value) {
        DataType from = value.type();
        return switch (from.kind()) {
            case NULL, VARIANT, OBJECT, ARRAY -> Calls.retype(value, DataType.VARIANT);
            case BOOLEAN -> wrapWith("ofBoolean", value);
            case NUMBER -> wrapWith("ofNumber", value, integer(from.scale()));
            case FLOAT -> wrapWith("ofReal", value);
            case VARCHAR -> wrapWith("ofText", value);
            case BINARY -> wrapWith("ofBinary", value);
            case DATE, TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                wrapWith(
                        "ofTemporal",
                        value,
                        numbered(VariantKind.valueOf(from.kind().name())));
        };
    }

    private static Expr wrapWith(String method, Expr... arguments) {
        return call(VariantWrapping.class, method, DataType.VARIANT, arguments);
    }

    private static Expr unwrap(Expr variant, DataType type, Casts casts) {
        return switch (type.kind()) {
            case NUMBER ->
                call(
                        VariantUnwrapping.class,
                        "toNumber",
                        type,
                        variant,
                        integer(type.precision()),
                        integer(type.scale()));
            case FLOAT -> call(VariantUnwrapping.class, "toReal", type, variant);
            case BOOLEAN -> call(VariantUnwrapping.class, "toBoolean", type, variant);
            case OBJECT -> call(VariantUnwrapping.class, "toObject", type, variant);
            default -> Calls.share(variant, shared -> byContent(shared, type, casts));
        };
    }

    /** A date, time, timestamp or binary value: takes out what the variant holds, and converts that as a column. */
    private static Expr byContent(Expr variant, DataType type, Casts casts) {
        Expr text = call(
                VariantUnwrapping.class,
                "toSpelling",
                DataType.VARCHAR,
                variant,
                Calls.text(type.kind().name()));
        Expr result = casts.explicit(text, type);
        for (VariantKind kind : EnumSet.range(VariantKind.BINARY, VariantKind.TIMESTAMP_TZ)) {
            DataType held = Casts.widest(TypeKind.valueOf(kind.name()));
            if (Casts.isImplicit(held.kind(), type.kind())) {
                Expr content = call(
                        VariantUnwrapping.class,
                        kind == VariantKind.BINARY ? "binary" : "temporal",
                        held,
                        variant,
                        numbered(kind));
                Expr holds = call(VariantUnwrapping.class, "hasKind", DataType.BOOLEAN, variant, numbered(kind));
                result = Calls.choose(holds, casts.explicit(content, type), result);
            }
        }
        return result;
    }

    private static Expr numbered(VariantKind kind) {
        return integer(kind.number());
    }
}
