package dev.firn.functions.cast;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantKeys;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.columnar.variant.VariantNumber;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.format.ScalarText;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Routine;
import dev.firn.functions.routine.VariantScratch;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routines that take a value out of a variant. */
public final class VariantUnwrapping {
    private VariantUnwrapping() {}

    /** Text without its quotes, and arrays and objects as JSON. */
    @NeverFails
    public static @Nullable Bytes toText(Bytes variant, JsonPrinter printer) {
        return switch (Variant.kind(variant)) {
            case NULL_VALUE, UNDEFINED -> null;
            case VARCHAR -> Variant.bytesValue(variant);
            case DOUBLE -> NumberText.formatReal(VariantNumber.toDouble(variant));
            case BOOLEAN, INTEGER, DECIMAL, OBJECT, ARRAY -> printer.compact(variant);
            case BINARY, DATE, TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> {
                Bytes quoted = printer.compact(variant);
                yield quoted.slice(1, quoted.length() - 1);
            }
        };
    }

    public static Expr toTextFused(Expr.Call call) {
        return call.arguments().getFirst() instanceof Expr.Call inner
                        && inner.routine().equals(Routine.id(VariantWrapping.class, "ofText"))
                ? Calls.retype(inner.arguments().getFirst(), call.type())
                : call;
    }

    public static @Nullable Int128 toNumber(Bytes variant, int precision, int scale) {
        try {
            return switch (Variant.kind(variant)) {
                case NULL_VALUE -> null;
                case INTEGER, DECIMAL ->
                    NumberCasts.rescale(
                            VariantNumber.unscaled(variant), VariantNumber.scale(variant), precision, scale);
                case DOUBLE, BOOLEAN -> NumberCasts.fromReal(Objects.requireNonNull(toReal(variant)), precision, scale);
                case VARCHAR -> NumberText.parse(Variant.bytesValue(variant), precision, scale);
                default -> throw cannotCast(variant, "FIXED");
            };
        } catch (FirnException e) {
            throw e.code() == ErrorCode.BAD_NUMBER ? cannotCast(variant, "FIXED") : e;
        }
    }

    public static @Nullable Double toReal(Bytes variant) {
        return switch (Variant.kind(variant)) {
            case NULL_VALUE -> null;
            case INTEGER, DECIMAL, DOUBLE -> VariantNumber.toDouble(variant);
            case BOOLEAN -> Variant.booleanValue(variant) ? 1.0 : 0.0;
            default -> fromText(variant, "REAL", NumberText::parseReal);
        };
    }

    public static @Nullable Bytes numberKey(Bytes variant, VariantScratch out) {
        VariantKind kind = Variant.kind(variant);
        if (kind.isExactNumber()) {
            return variant;
        }
        Double real = toReal(variant);
        if (real != null && kind == VariantKind.VARCHAR && real == Math.rint(real) && Math.abs(real) < 1e37) {
            // An identifier in quotes keeps all its digits.
            return out.clear()
                    .addNumber(NumberText.parse(Variant.bytesValue(variant), DataType.MAX_PRECISION, 0), 0)
                    .view();
        }
        return real == null ? null : VariantKeys.of(out.clear().addDouble(real).view());
    }

    public static @Nullable Boolean toBoolean(Bytes variant) {
        return switch (Variant.kind(variant)) {
            case NULL_VALUE -> null;
            case BOOLEAN -> Variant.booleanValue(variant);
            case INTEGER, DECIMAL, DOUBLE -> VariantNumber.toDouble(variant) != 0;
            default -> fromText(variant, "BOOLEAN", ScalarText::parseBoolean);
        };
    }

    public static @Nullable Bytes toObject(Bytes variant) {
        if (!Variant.isObject(variant) && !Variant.isJsonNull(variant)) {
            throw cannotCast(variant, "OBJECT");
        }
        return Variant.isObject(variant) ? variant : null;
    }

    /** The text from which a value of the named type is to be read. A timestamp may also be a count since 1970. */
    public static @Nullable Bytes toSpelling(Bytes variant, Bytes typeName) {
        VariantKind kind = Variant.kind(variant);
        if (kind == VariantKind.VARCHAR) {
            return Variant.bytesValue(variant);
        } else if (kind == VariantKind.INTEGER
                && TypeKind.valueOf(typeName.toString()).isTimestamp()) {
            return NumberText.format(VariantNumber.unscaled(variant), 0);
        } else if (kind == VariantKind.NULL_VALUE) {
            return null;
        }
        throw cannotCast(variant, typeName.toString());
    }

    @NeverFails
    public static boolean hasKind(Bytes variant, int kind) {
        return Variant.kind(variant).number() == kind;
    }

    @NeverFails
    public static @Nullable Int128 temporal(Bytes variant, int kind) {
        return hasKind(variant, kind) ? Variant.temporalValue(variant) : null;
    }

    @NeverFails
    public static @Nullable Bytes binary(Bytes variant, int kind) {
        return hasKind(variant, kind) ? Variant.bytesValue(variant) : null;
    }

    private static <T> T fromText(Bytes variant, String target, Function<Bytes, T> parser) {
        if (Variant.kind(variant) != VariantKind.VARCHAR) {
            throw cannotCast(variant, target);
        }
        try {
            return parser.apply(Variant.bytesValue(variant));
        } catch (FirnException e) {
            throw cannotCast(variant, target);
        }
    }

    private static FirnException cannotCast(Bytes variant, String target) {
        return ErrorCode.BAD_VARIANT_CAST.error("Failed to cast variant value "
                + new JsonPrinter(ZoneOffset.UTC).compact(variant).excerpt() + " to " + target);
    }
}
