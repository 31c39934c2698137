package dev.firn.functions.sketch;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Accumulator;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The least value of each of several hashes over a set. Two sets agree on one as often as their members overlap. */
public abstract sealed class MinHash implements Accumulator {
    static final int MAX_HASHES = 1024;

    private static final String TYPE = "minhash";
    private static final long OBJECT_BYTES = 64;

    long[] least = {};
    /** Where the states that were combined differ. */
    final BitSet disputed = new BitSet();

    /** MINHASH. */
    public static final class Adding extends MinHash {
        public void update(long hash, int count) {
            if (least.length == 0) {
                least = new long[count];
                Arrays.fill(least, Long.MAX_VALUE);
            }
            // The steps of SplitMix64, spelt out because states are stored and must never change.
            for (int index = 0; index < count; index++) {
                long mixed = hash + index * 0x9E3779B97F4A7C15L;
                mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
                mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
                least[index] = Math.min(least[index], (mixed ^ (mixed >>> 31)) >>> 1);
            }
        }
    }

    /** MINHASH_COMBINE. */
    public static sealed class Combining extends MinHash {
        public void update(Bytes state) {
            absorb(States.read(state, TYPE).stream()
                    .mapToLong(hash -> States.count(hash, Long.MAX_VALUE, TYPE))
                    .toArray());
        }
    }

    /** APPROXIMATE_SIMILARITY. */
    public static final class Comparing extends Combining {
        @Override
        public @Nullable Value result() {
            return least.length == 0 ? null : new Real((double) (least.length - disputed.cardinality()) / least.length);
        }
    }

    final void absorb(long[] hashes) {
        if (least.length == 0) {
            least = hashes.clone();
        } else if (hashes.length != 0 && hashes.length != least.length) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "MINHASH states differ in length: " + least.length + " and " + hashes.length);
        }
        for (int index = 0; index < hashes.length; index++) {
            if (hashes[index] != least[index]) {
                disputed.set(index);
                least[index] = Math.min(least[index], hashes[index]);
            }
        }
    }

    @Override
    public void merge(Accumulator accumulator) {
        MinHash other = (MinHash) accumulator;
        absorb(other.least);
        disputed.or(other.disputed);
    }

    @Override
    public @Nullable Value result() {
        return least.length == 0
                ? null
                : States.write(TYPE, out -> Arrays.stream(least).forEach(hash -> out.addNumber(hash, 0)));
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + (long) least.length * Long.BYTES;
    }
}
