package dev.firn.columnar.value;

import java.util.List;
import java.util.stream.LongStream;

/** Writes the decimal digits of integers, eight at a time. */
public final class Digits {
    /** The room that {@link #write} needs. */
    public static final int ROOM = 3 * Long.BYTES;

    /** Eight times the character 0. */
    public static final long ZEROS = ByteSearch.repeated((byte) '0');

    private static final int EIGHT_DIGITS = 100_000_000;

    /** The JIT trusts an immutable list's elements not to change, as it does not an array's. */
    private static final List<Long> POWERS_OF_TEN = List.copyOf(
            LongStream.iterate(1, power -> power * 10).limit(19).boxed().toList());

    private Digits() {}

    /** Ten to a power of at most 18. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN.get(exponent);
    }

    /** How many digits a value from 1 to below 10^18 has. */
    public static int count(long value) {
        // 1233 / 4096 is the logarithm of two.
        int least = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >> 12;
        return value >= powerOfTen(least) ? least + 1 : least;
    }

    /**
     * Writes the value's size so that it ends at {@code end}, after zeros that fill up to 8, 16 or 24 places. Gives the
     * place of the first digit that is not 0, or else {@code end}.
     */
    public static int write(long value, byte[] target, int end) {
        int at = end;
        long digits;
        long rest = value;
        do {
            at -= Long.BYTES;
            digits = spread((int) Math.abs(rest % EIGHT_DIGITS));
            ByteSearch.putWord(target, at, digits | ZEROS);
            rest /= EIGHT_DIGITS;
        } while (rest != 0);
        return at + (Long.numberOfTrailingZeros(digits) >> 3);
    }

    /** Appends a value that is not negative, with zeros in front up to a width of at most 8. */
    public static BytesBuilder put(long value, int width, BytesBuilder out) {
        int start = out.size();
        byte[] array = out.view().array();
        int first = Math.min(write(value, array, start + ROOM), start + ROOM - width);
        return out.put(array, first, start + ROOM);
    }

    /** Appends the end of a number in scientific notation, as {@code e+02}. */
    public static BytesBuilder putExponent(int exponent, BytesBuilder out) {
        return put(Math.abs(exponent), 2, out.put('e').put(exponent < 0 ? '-' : '+'));
    }

    /** One digit in each byte, the most significant in the lowest. It halves eight into fours, pairs and ones. */
    public static long spread(int value) {
        long fours = (value / 10_000) | ((long) (value % 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | ((fours - hundreds * 100) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | ((pairs - tens * 10) << 8);
    }
}
