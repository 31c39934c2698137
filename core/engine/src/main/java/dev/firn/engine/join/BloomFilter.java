package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.hash.RowHasher;
import java.util.List;

/** A set of keys of any type that may claim too many. Each key sets three bits of one word. */
final class BloomFilter {
    private static final int CACHED_WORDS = 1 << 17;

    private final long[] words;
    private final int shift;

    BloomFilter(Vector keys) {
        words = new long[Math.clamp(Integer.highestOneBit(keys.size()) / 2, 2, CACHED_WORDS)];
        shift = Long.numberOfLeadingZeros(words.length - 1);
        for (long hash : hashes(keys)) {
            words[(int) (hash >>> shift)] |= bits(hash);
        }
    }

    int select(Vector values, int[] rowsOut) {
        long[] hashes = hashes(values);
        int count = 0;
        for (int row = 0; row < hashes.length; row++) {
            long missing = bits(hashes[row]) & ~words[(int) (hashes[row] >>> shift)];
            rowsOut[count] = row;
            count += (int) (~(missing | -missing) >>> 63);
        }
        return count;
    }

    private static long[] hashes(Vector values) {
        long[] hashes = new long[values.size()];
        RowHasher.hash(new Batch(values.size(), List.of(values)), hashes);
        return hashes;
    }

    private static long bits(long hash) {
        return (1L << (hash >>> 14)) | (1L << (hash >>> 20)) | (1L << (hash >>> 26));
    }
}
