package dev.firn.functions.sketch;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.routine.Accumulator;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.signature.SqlFunction;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Sets of integers, in buckets of 32768. A bitmap is its bits, lowest first, without trailing zero bytes. */
public abstract sealed class Bitmaps implements Accumulator {
    private static final int BUCKET = 32_768;
    private static final long OBJECT_BYTES = 64;

    @Nullable
    BitSet bits;

    private boolean intersects;

    /** BITMAP_CONSTRUCT_AGG. */
    public static final class Adding extends Bitmaps {
        public void update(long position) {
            if (position < 0 || position >= BUCKET) {
                throw ErrorCode.BAD_ARGUMENT.error(
                        "A bitmap position must be from 0 to " + (BUCKET - 1) + ", not " + position);
            }
            bits = bits == null ? new BitSet() : bits;
            bits.set((int) position);
        }
    }

    /** BITMAP_OR_AGG and BITMAP_AND_AGG. */
    public static final class Combining extends Bitmaps {
        public void update(Bytes bitmap, boolean intersect) {
            absorb(read(bitmap), intersect);
        }
    }

    final void absorb(BitSet more, boolean intersect) {
        intersects = intersect;
        if (bits == null) {
            bits = (BitSet) more.clone();
        } else if (intersect) {
            bits.and(more);
        } else {
            bits.or(more);
        }
    }

    @Override
    public void merge(Accumulator accumulator) {
        if (accumulator instanceof Bitmaps other && other.bits != null) {
            absorb(other.bits, other.intersects);
        }
    }

    @Override
    public @Nullable Value result() {
        return bits == null ? null : Bytes.of(bits.toByteArray());
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + (bits == null ? 0 : bits.size() / Byte.SIZE);
    }

    private static BitSet read(Bytes bitmap) {
        if (bitmap.length() > BUCKET / Byte.SIZE) {
            throw States.invalid("bitmap");
        }
        return BitSet.valueOf(bitmap.toArray());
    }

    @SqlFunction(value = "BITMAP_BUCKET_NUMBER(INTEGER) -> INTEGER", doc = "Which bitmap a value belongs in.")
    @Monotonic
    public static long bucket(long value) {
        return value > 0 ? (value - 1) / BUCKET + 1 : value / BUCKET;
    }

    @SqlFunction(value = "BITMAP_BIT_POSITION(INTEGER) -> NUMBER(5,0)", doc = "A value's position in its bitmap.")
    public static long position(long value) {
        return value > 0 ? (value - 1) % BUCKET : -(value % BUCKET);
    }

    @SqlFunction(
            value = "BITMAP_ABSOLUTE_POSITION(bucket INTEGER, position INTEGER) -> INTEGER",
            doc = "The value that a bucket and position stand for.")
    public static Int128 value(long bucket, int position) {
        return Int128.of(bucket)
                .multiply(Int128.of(BUCKET))
                .add(Int128.of(bucket > 0 ? position + 1L - BUCKET : -(long) position));
    }

    @SqlFunction(value = "BITMAP_COUNT(bitmap BINARY) -> NUMBER(18,0)", doc = "Counts the positions that are set.")
    public static long count(Bytes bitmap) {
        return read(bitmap).cardinality();
    }

    @SqlFunction(value = "BITMAP_AND(BINARY, BINARY) -> BINARY", doc = "The positions set in both.")
    public static Bytes and(Bytes left, Bytes right) {
        BitSet both = read(left);
        both.and(read(right));
        return Bytes.of(both.toByteArray());
    }

    @SqlFunction(value = "BITMAP_OR(BINARY, BINARY) -> BINARY", doc = "The positions set in either.")
    public static Bytes or(Bytes left, Bytes right) {
        BitSet either = read(left);
        either.or(read(right));
        return Bytes.of(either.toByteArray());
    }

    @SqlFunction(value = "BITMAP_TO_ARRAY(bitmap BINARY, bucket INTEGER = 1) -> ARRAY", doc = "The values in a bitmap.")
    public static Bytes toArray(Bytes bitmap, long bucket) {
        VariantBuilder out = new VariantBuilder().beginArray();
        read(bitmap).stream().forEach(position -> out.addNumber(value(bucket, position), 0));
        return out.endArray().view();
    }
}
