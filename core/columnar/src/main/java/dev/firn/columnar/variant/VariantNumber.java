package dev.firn.columnar.variant;

import static dev.firn.columnar.type.DataType.LONG_DIGITS;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Decimal;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;

/**
 * A number inside a variant, held as 0.digits times a power of ten so that exact numbers and floats sort together.
 *
 * <pre>
 * tag, head (2), ASCII digits without zeros at either end, EXACT or FLOAT, and for a float its own 8 bytes
 * </pre>
 *
 * The head is ZERO plus or minus the biased exponent. A negative number's digits and marker are inverted.
 */
public final class VariantNumber {
    private static final int ZERO = 0x8000;
    private static final int EXPONENT_BIAS = 0x400;
    private static final int INFINITE_EXPONENT = 0x400;
    private static final int FIRST_DIGIT = 3;
    private static final int EXACT = 0;
    private static final int FLOAT = 1;

    private VariantNumber() {}

    static VariantKind kind(Bytes number) {
        if (isFloat(number)) {
            return VariantKind.DOUBLE;
        }
        return digitCount(number) > exponent(number) ? VariantKind.DECIMAL : VariantKind.INTEGER;
    }

    /** A float ends with its marker and eight more bytes, where an exact number has a digit or its head. */
    static boolean isFloat(Bytes number) {
        int marker = number.length() - 1 - Long.BYTES;
        return marker >= FIRST_DIGIT && plain(number, marker) == FLOAT;
    }

    /** The fewest fraction digits that hold an exact number. */
    public static int scale(Bytes exact) {
        return Math.max(0, digitCount(exact) - exponent(exact));
    }

    /** An exact number's digits at its {@link #scale}. */
    public static Int128 unscaled(Bytes exact) {
        int digits = digitCount(exact);
        int length = Math.max(digits, exponent(exact));
        long head = 0;
        for (int index = 0; index < Math.min(length, LONG_DIGITS); index++) {
            head = head * 10 + digit(exact, index, digits);
        }
        if (length <= LONG_DIGITS) {
            return Int128.of(isNegative(exact) ? -head : head);
        }
        Int128 value = Int128.of(head);
        for (int index = LONG_DIGITS; index < length; index++) {
            value = value.multiply(Int128.powerOfTen(1)).add(Int128.of(digit(exact, index, digits)));
        }
        return isNegative(exact) ? value.negate() : value;
    }

    /** Any number as the nearest float. */
    public static double toDouble(Bytes number) {
        if (isFloat(number)) {
            return Double.longBitsToDouble(Variant.bigEndian(number, number.length() - Long.BYTES, Long.BYTES));
        }
        return Decimal.toReal(unscaled(number), scale(number));
    }

    static void printExact(Bytes exact, BytesBuilder out) {
        int digits = digitCount(exact);
        int exponent = exponent(exact);
        if (isNegative(exact)) {
            out.put('-');
        } else if (exponent > 0 && digits >= exponent) {
            out.put(exact.slice(FIRST_DIGIT, FIRST_DIGIT + exponent));
            if (digits > exponent) {
                out.put('.').put(exact.slice(FIRST_DIGIT + exponent, FIRST_DIGIT + digits));
            }
            return;
        }
        int first = Math.min(0, exponent - 1);
        int last = Math.max(digits, exponent);
        Bytes room = out.extend(last - first + (last > exponent ? 1 : 0));
        byte[] text = room.array();
        int inversion = isNegative(exact) ? 0xFF : 0;
        for (int index = first, at = room.offset(); index < last; index++) {
            if (index == exponent) {
                text[at++] = '.';
            }
            text[at++] = (byte) (index >= 0 && index < digits ? exact.at(FIRST_DIGIT + index) ^ inversion : '0');
        }
    }

    /** Writes ASCII digits with that many of them after the point, unless they are more than a NUMBER can hold. */
    static boolean writeExact(boolean negative, Bytes digits, int scale, BytesBuilder out) {
        int start = 0;
        while (start < digits.length() && digits.at(start) == '0') {
            start++;
        }
        int end = digits.length();
        while (end > start && digits.at(end - 1) == '0') {
            end--;
        }
        int exponent = digits.length() - start - scale;
        int span = Math.max(exponent, 0) + Math.max(end - start - exponent, 0);
        if (end > start && span > DataType.MAX_PRECISION) {
            return false;
        }
        write(negative, digits.slice(start, end), exponent, EXACT, out);
        return true;
    }

    /** {@code room} is for {@link Digits#write}. */
    static void writeFloat(double value, byte[] room, BytesBuilder out) {
        if (Double.isFinite(value)) {
            Decimal shortest = Decimal.shortest(value);
            int start = Digits.write(shortest.digits(), room, Digits.ROOM);
            int end = Digits.ROOM;
            while (end > start && room[end - 1] == '0') {
                end--;
            }
            write(value < 0, new Bytes(room, start, end - start), Digits.ROOM - start - shortest.scale(), FLOAT, out);
        } else {
            write(value < 0, Bytes.of(Double.isNaN(value) ? "2" : "1"), INFINITE_EXPONENT, FLOAT, out);
        }
        out.putBigEndian(Double.doubleToLongBits(value + 0.0), Long.BYTES);
    }

    private static void write(boolean negative, Bytes digits, int exponent, int marker, BytesBuilder out) {
        int magnitude = digits.length() == 0 ? 0 : EXPONENT_BIAS + exponent;
        int inversion = negative && magnitude != 0 ? 0xFF : 0;
        out.put(VariantKind.INTEGER.tag).putBigEndian(negative ? ZERO - magnitude : ZERO + magnitude, 2);
        Bytes written = out.put(digits).view();
        for (int at = written.length() - digits.length(); inversion != 0 && at < written.length(); at++) {
            written.array()[at] = (byte) ~written.at(at);
        }
        out.put(marker ^ inversion);
    }

    private static boolean isNegative(Bytes number) {
        return number.at(1) >= 0;
    }

    private static int exponent(Bytes number) {
        int magnitude = Math.abs((int) Variant.bigEndian(number, 1, 2) - ZERO);
        return magnitude == 0 ? 0 : magnitude - EXPONENT_BIAS;
    }

    private static int plain(Bytes number, int position) {
        return isNegative(number) ? ~number.at(position) : number.at(position);
    }

    private static int digit(Bytes number, int index, int digits) {
        return index >= 0 && index < digits ? plain(number, FIRST_DIGIT + index) - '0' : 0;
    }

    private static int digitCount(Bytes exact) {
        return exact.length() - FIRST_DIGIT - 1;
    }
}
