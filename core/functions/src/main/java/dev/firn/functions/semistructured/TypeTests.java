package dev.firn.functions.semistructured;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks what a variant holds, and takes a value out of it only if it is of a given type. */
public final class TypeTests {
    private static final VariantKind[] KINDS = VariantKind.values();
    private static final List<Bytes> NAMES =
            Arrays.stream(KINDS).map(kind -> Bytes.of(kind.name())).toList();

    private TypeTests() {}

    @NeverFails
    @SqlFunction(value = "TYPEOF(VARIANT) -> VARCHAR", doc = "The name of the type that it holds.")
    public static Bytes typeOf(Bytes value) {
        return NAMES.get(Variant.kind(value).number());
    }

    @SqlFunction(value = "SYSTEM$TYPEOF(value)", doc = "The SQL type of any expression, as in `NUMBER(3,1)[SB2]`.")
    public static Expr declaredType(Invocation call) {
        DataType type = call.argument(0).type();
        return Calls.text(type + "[" + storageName(type) + "]");
    }

    /** Snowflake's name for the widest form that holds the type: SB and a count of bytes for integers. */
    private static String storageName(DataType type) {
        int digits = type.precision();
        return switch (type.kind()) {
            case BOOLEAN -> "SB1";
            case NUMBER -> "SB" + (digits <= 2 ? 1 : digits <= 4 ? 2 : digits <= 9 ? 4 : digits <= 18 ? 8 : 16);
            case DATE -> "SB4";
            case TIME -> "SB8";
            case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> "SB16";
            case FLOAT -> "DOUBLE";
            default -> "LOB";
        };
    }

    @SqlFunction(
            value =
                    "IS_ARRAY|IS_BINARY|IS_BOOLEAN|IS_CHAR|IS_VARCHAR|IS_DATE|IS_DATE_VALUE|IS_DECIMAL|IS_DOUBLE|IS_REAL"
                            + "|IS_INTEGER|IS_NULL_VALUE|IS_OBJECT|IS_TIME|IS_TIMESTAMP_LTZ|IS_TIMESTAMP_NTZ|IS_TIMESTAMP_TZ(VARIANT)",
            doc = "Whether it holds that type. An integer is also a decimal, and a decimal also a double.")
    public static Expr resolveIs(Invocation call) {
        return Calls.call(TypeTests.class, "holds", DataType.BOOLEAN, call.argument(0), accepted(kindNamedBy(call)));
    }

    @SqlFunction(
            value =
                    "AS_ARRAY|AS_BINARY|AS_BOOLEAN|AS_CHAR|AS_VARCHAR|AS_DATE|AS_DOUBLE|AS_REAL|AS_INTEGER|AS_OBJECT|AS_TIME"
                            + "|AS_TIMESTAMP_LTZ|AS_TIMESTAMP_NTZ|AS_TIMESTAMP_TZ(VARIANT)",
            doc = "The value if it is of that type, or else NULL.")
    @SqlFunction(
            value = "AS_DECIMAL|AS_NUMBER(VARIANT, precision INTEGER = 38, scale INTEGER = 0)",
            doc = "The value if it is an exact number, or else NULL.")
    public static Expr resolveAs(Invocation call) {
        VariantKind kind = kindNamedBy(call);
        DataType type = switch (kind) {
            case INTEGER -> DataType.INTEGER;
            case DECIMAL -> numberType(call);
            case DOUBLE -> DataType.FLOAT;
            default -> Casts.widest(TypeKind.valueOf(kind.name()));
        };
        Expr kept = Calls.call(TypeTests.class, "keep", DataType.VARIANT, call.argument(0), accepted(kind));
        return call.casts().explicit(kept, type);
    }

    @NeverFails
    public static boolean holds(Bytes value, int kinds) {
        return (kinds >> Variant.kind(value).number() & 1) != 0;
    }

    @NeverFails
    public static @Nullable Bytes keep(Bytes value, int kinds) {
        return holds(value, kinds) ? value : null;
    }

    private static DataType numberType(Invocation call) {
        long precision = call.constantInteger(1);
        long scale = call.constantInteger(2);
        if (precision < 1 || precision > DataType.MAX_PRECISION || scale < 0 || scale > precision) {
            throw call.invalid("there is no type NUMBER(" + precision + "," + scale + ")");
        }
        return DataType.number((int) precision, (int) scale);
    }

    private static VariantKind kindNamedBy(Invocation call) {
        String name = call.name().substring("IS_".length());
        return switch (name) {
            case "CHAR" -> VariantKind.VARCHAR;
            case "DATE_VALUE" -> VariantKind.DATE;
            case "NUMBER" -> VariantKind.DECIMAL;
            case "REAL" -> VariantKind.DOUBLE;
            default -> VariantKind.valueOf(name);
        };
    }

    /** One bit for each kind that counts as this one. */
    private static Expr accepted(VariantKind kind) {
        boolean widerNumber = kind == VariantKind.DECIMAL || kind == VariantKind.DOUBLE;
        int kinds = 0;
        for (VariantKind each : EnumSet.range(widerNumber ? VariantKind.INTEGER : kind, kind)) {
            kinds |= 1 << each.number();
        }
        return Calls.integer(kinds);
    }
}
