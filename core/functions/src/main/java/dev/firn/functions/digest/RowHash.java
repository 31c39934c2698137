package dev.firn.functions.digest;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantKeys;
import dev.firn.columnar.variant.VariantNumber;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.List;

/** HASH. Users store its values, so nothing here may ever change. */
public final class RowHash {
    private static final DataType TYPE = DataType.number(19, 0);
    private static final Hasher64 XXH3 = Hashing.xxh3_64();
    private static final long OF_NULL = 0x4E554C4C;

    private RowHash() {}

    @SqlFunction(
            value = "HASH(value...)",
            doc = "A signed 64-bit hash, never NULL. Equal numbers hash alike, whatever their types.")
    public static Expr resolve(Invocation call) {
        return of(call.arguments(), call.casts());
    }

    public static Expr of(List<Expr> values, Casts casts) {
        if (values.size() > 1) {
            int half = values.size() / 2;
            return Calls.call(
                    RowHash.class,
                    "ofPair",
                    TYPE,
                    of(values.subList(0, half), casts),
                    of(values.subList(half, values.size()), casts));
        }
        Expr value = values.getFirst();
        Expr hash = switch (value.type().kind()) {
            case NUMBER ->
                Calls.call(
                        RowHash.class,
                        "ofNumber",
                        TYPE,
                        value,
                        Calls.integer(value.type().scale()));
            case VARCHAR -> Calls.call(RowHash.class, "ofText", TYPE, value);
            default -> Calls.call(RowHash.class, "ofVariant", TYPE, casts.explicit(value, DataType.VARIANT));
        };
        return new Expr.Coalesce(List.of(hash, new Expr.Literal(Int128.of(OF_NULL), TYPE)), TYPE);
    }

    @NeverFails
    public static long ofPair(long first, long second) {
        return XXH3.hashLongLongToLong(first, second);
    }

    @NeverFails
    public static long ofText(Bytes text) {
        return XXH3.hashBytesToLong(text.array(), text.offset(), text.length());
    }

    @NeverFails
    public static long ofNumber(long digits, int scale) {
        return scale > 0 && digits % 10 == 0 ? ofNumber(digits / 10, scale - 1) : ofPair(digits, scale);
    }

    public static long ofNumber(Int128 digits, int scale) {
        if (digits.fitsLong()) {
            return ofNumber(digits.low(), scale);
        }
        Int128 ten = Int128.powerOfTen(1);
        return scale > 0 && digits.remainder(ten).signum() == 0
                ? ofNumber(digits.divide(ten), scale - 1)
                : ofPair(ofPair(digits.high(), digits.low()), scale);
    }

    @NeverFails
    public static long ofVariant(Bytes variant) {
        Bytes key = VariantKeys.of(variant);
        return switch (Variant.kind(key)) {
            case INTEGER, DECIMAL -> ofNumber(VariantNumber.unscaled(key), VariantNumber.scale(key));
            case VARCHAR -> ofText(Variant.bytesValue(key));
            default -> ~ofText(key);
        };
    }
}
