package dev.firn.functions.routine;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Int128;

/** Hands an integer to a parameter that is narrower than 128 bits. */
public final class Narrowing {
    private Narrowing() {}

    public static long toLong(Int128 value) {
        if (!value.fitsLong()) {
            throw outOfRange(value.toString());
        }
        return value.low();
    }

    public static int toInt(long value) {
        if (value != (int) value) {
            throw outOfRange(Long.toString(value));
        }
        return (int) value;
    }

    private static FirnException outOfRange(String value) {
        return ErrorCode.NUMBER_OUT_OF_RANGE.error("Numeric value '" + value + "' is out of range for this argument");
    }
}
