package dev.firn.functions.collecting;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.Ordering;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries a value of any lane as bytes in the same order, so that one accumulator serves every type. */
public final class Packing {
    private static final int SIZE_OF_ZERO = 0x80;

    private Packing() {}

    static Expr pack(Expr value) {
        return switch (value.type().lane()) {
            case INTEGER -> Calls.call(Packing.class, "packExact", DataType.BINARY, value);
            case REAL -> Calls.call(Packing.class, "packReal", DataType.BINARY, value);
            case BYTES -> Calls.retype(value, DataType.BINARY);
        };
    }

    /** A float as an integer in the same order. Other values stay as they are. */
    static Expr withoutReals(Expr value) {
        return value.type().lane() == Lane.REAL
                ? Calls.call(Packing.class, "bitsOfReal", DataType.INTEGER, value)
                : value;
    }

    /** Undoes {@link #withoutReals} for a value that had that type. */
    static Expr withReals(Expr value, DataType type) {
        return type.lane() == Lane.REAL ? Calls.call(Packing.class, "realOfBits", type, value) : value;
    }

    @NeverFails
    public static long bitsOfReal(double value) {
        return Real.toOrderedBits(value);
    }

    @NeverFails
    public static double realOfBits(long bits) {
        return Real.fromOrderedBits(bits);
    }

    /** One value whose bytes sort as the rows should. */
    static Expr sortKey(List<Ordering> order, Casts casts) {
        Expr key = new Expr.Literal(Bytes.EMPTY, DataType.BINARY);
        for (Ordering ordering : order) {
            Expr packed = pack(casts.groupingKey(ordering.key()));
            key = Calls.call(
                    Packing.class,
                    "extendKey",
                    DataType.BINARY,
                    key,
                    packed,
                    Calls.bool(ordering.descending()),
                    Calls.bool(ordering.nullsFirst()));
        }
        return key;
    }

    @NeverFails
    public static Bytes packExact(Int128 value, Scratch out) {
        // A first byte that grows with the value's size keeps the order.
        int bytes = Math.ceilDiv(value.bitLength() + 1, Byte.SIZE);
        out.clear().put(value.high() < 0 ? SIZE_OF_ZERO - bytes : SIZE_OF_ZERO + bytes);
        if (bytes > Long.BYTES) {
            out.putBigEndian(value.high(), bytes - Long.BYTES);
        }
        return out.putBigEndian(value.low(), Math.min(bytes, Long.BYTES)).view();
    }

    static Int128 unpackExact(Bytes packed) {
        return Int128.of(new BigInteger(packed.array(), packed.offset() + 1, packed.length() - 1));
    }

    @NeverFails
    public static Bytes packReal(double value, Scratch out) {
        return packExact(Int128.of(Real.toOrderedBits(value)), out);
    }

    /** Appends a mark for NULL, or the value with 00 written as 00 FF and ended by 00 00, so that no key begins another. */
    @NeverFails
    public static Bytes extendKey(
            Bytes key, @Nullable Bytes value, boolean descending, boolean nullsFirst, Scratch out) {
        out.clear().put(key).put(value != null ? 1 : nullsFirst ? 0 : 2);
        if (value != null) {
            int flip = descending ? 0xFF : 0;
            for (int index = 0; index < value.length(); index++) {
                out.put(value.at(index) ^ flip);
                if (value.at(index) == 0) {
                    out.put(~flip);
                }
            }
            out.put(flip).put(flip);
        }
        return out.view();
    }
}
