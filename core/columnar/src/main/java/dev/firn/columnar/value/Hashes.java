package dev.firn.columnar.value;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/** Hashes for in-memory tables and filters. Every bit is usable. Only estimates for the planner rest on stored ones, so they may change. */
public final class Hashes {
    private static final Hasher64 BYTES = Hashing.komihash5_0();
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    public static long of(byte[] array, int offset, int length) {
        return length < Long.BYTES ? of(keyOf(array, offset, length)) : BYTES.hashBytesToLong(array, offset, length);
    }

    /** Fewer than eight bytes are their own key. More have a hash, which is negative and so unlike any of those. */
    public static long keyOf(byte[] array, int offset, int length) {
        return length < Long.BYTES
                ? ByteSearch.partOfWord(array, offset, length) | ((long) length << 56)
                : BYTES.hashBytesToLong(array, offset, length) | Long.MIN_VALUE;
    }

    public static long of(long value) {
        long mixed = (value ^ (value >>> 32)) * GOLDEN_RATIO;
        return (mixed ^ (mixed >>> 32)) * GOLDEN_RATIO;
    }

    /** A cheaper step than {@link #combine}, for any value but the last. */
    public static long fold(long hash, long value) {
        return (Long.rotateLeft(hash, 23) + value) * GOLDEN_RATIO;
    }

    public static long combine(long hash, long value) {
        return of(Long.rotateLeft(hash, 23) + value);
    }
}
