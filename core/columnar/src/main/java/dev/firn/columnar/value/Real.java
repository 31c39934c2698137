package dev.firn.columnar.value;

/** A FLOAT. {@link #equals} tells the two zeros apart; the order does not. */
public record Real(double value) implements Value {
    /** SQL's order: NaN is the largest and equals itself, and the zeros are equal. */
    public static int compare(double left, double right) {
        if (left < right) {
            return -1;
        }
        return left > right ? 1 : Boolean.compare(Double.isNaN(left), Double.isNaN(right));
    }

    /** A long that compares as {@link #compare} does, for sorting and hashing. */
    public static long toOrderedBits(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    public static double fromOrderedBits(long bits) {
        return Double.longBitsToDouble(bits ^ ((bits >> 63) >>> 1));
    }

    @Override
    public int compareTo(Value other) {
        return compare(value, ((Real) other).value);
    }

    @Override
    public String toString() {
        return Double.toString(value);
    }
}
