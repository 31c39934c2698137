package dev.firn.gateway.result;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The parts into which the protocol splits times. */
final class Timestamps {
    static final int NANOSECOND_DIGITS = 9;

    private static final int NANOS_PER_SECOND = 1_000_000_000;
    private static final int ZONE_BITS = 12;

    private Timestamps() {}

    /** Nanoseconds since 1970, without a TIMESTAMP_TZ's offset. */
    static Int128 epochNanos(TypeKind kind, Int128 value) {
        return kind == TypeKind.TIMESTAMP_TZ
                ? new Int128(value.high() >> ZONE_BITS, value.high() << (64 - ZONE_BITS) | value.low() >>> ZONE_BITS)
                : value;
    }

    /** The offset in minutes plus 1440. */
    static int zone(Int128 value) {
        return (int) value.low() & ((1 << ZONE_BITS) - 1);
    }

    /** Rounded down. */
    static long seconds(Int128 nanos) {
        if (nanos.fitsLong()) {
            return Math.floorDiv(nanos.low(), NANOS_PER_SECOND);
        }
        return new BigDecimal(nanos.toBigInteger(), NANOSECOND_DIGITS)
                .setScale(0, RoundingMode.FLOOR)
                .longValueExact();
    }

    /** The nanoseconds past {@code seconds}. Overflow cancels out, as the true difference is small. */
    static int fraction(Int128 nanos, long seconds) {
        return (int) (nanos.low() - seconds * NANOS_PER_SECOND);
    }

    /** Nanoseconds in one unit of the type's last digit. */
    static long unit(DataType type) {
        return Int128.powerOfTen(NANOSECOND_DIGITS - type.scale()).low();
    }
}
