package dev.firn.columnar.value;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A view of bytes: text in UTF-8, a binary value or a variant. The JIT removes the view once a call is inlined. One
 * that was read from a vector lasts only as long as its batch, so {@link #copy} it to keep it.
 */
public record Bytes(byte[] array, int offset, int length) implements Value {
    public static final Bytes EMPTY = of(new byte[0]);

    public static Bytes of(byte[] array) {
        return new Bytes(array, 0, array.length);
    }

    public static Bytes of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    public int end() {
        return offset + length;
    }

    public byte at(int index) {
        return array[offset + index];
    }

    public Bytes slice(int from, int to) {
        return new Bytes(array, offset + from, to - from);
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(array, offset, end());
    }

    public Bytes copy() {
        return of(toArray());
    }

    public static int compare(Bytes left, Bytes right) {
        int common = Math.min(left.length, right.length);
        int at = ByteSearch.mismatch(left.array, left.offset, right.array, right.offset, common);
        return at == common ? left.length - right.length : Byte.compareUnsigned(left.at(at), right.at(at));
    }

    public static boolean equal(Bytes left, Bytes right) {
        return ByteSearch.same(left.array, left.offset, left.end(), right.array, right.offset, right.end());
    }

    @Override
    public int compareTo(Value other) {
        return compare(this, (Bytes) other);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && equal(this, bytes);
    }

    @Override
    public int hashCode() {
        return (int) Hashes.of(array, offset, length);
    }

    /** The text, cut short if it is too long for a message. */
    public String excerpt() {
        int end = Utf8.advance(this, 0, 100);
        return slice(0, end) + (end < length ? "..." : "");
    }

    /** The bytes read as UTF-8. */
    @Override
    public String toString() {
        return new String(array, offset, length, StandardCharsets.UTF_8);
    }
}
