package dev.firn.functions.generation;

import dev.firn.functions.routine.CallState;

/**
 * MT19937-64, which Snowflake's seeded RANDOM uses. The series starts afresh for each block of rows, from a seed of
 * its own after the first, so that a worker can begin anywhere.
 */
public final class MersenneTwister implements CallState {
    private static final int WORDS = 312;
    private static final int MIDDLE = 156;
    private static final int BLOCK_ROWS = 2048;
    private static final long LOWER_BITS = 0x7FFFFFFFL;

    private final long[] state = new long[WORDS];
    private long seed;
    private long block = -1;
    /** How often the state has been twisted since it was seeded. */
    private int round;

    long valueAt(long wantedSeed, long row) {
        int index = (int) (row % BLOCK_ROWS);
        int wantedRound = index / WORDS + 1;
        if (wantedSeed != seed || row / BLOCK_ROWS != block || wantedRound < round) {
            seed = wantedSeed;
            block = row / BLOCK_ROWS;
            restart(block == 0 ? seed : Distributions.mix(Distributions.mix(seed) + block));
        }
        for (; round < wantedRound; round++) {
            twist();
        }
        long value = state[index % WORDS];
        value ^= (value >>> 29) & 0x5555555555555555L;
        value ^= (value << 17) & 0x71D67FFFEDA60000L;
        value ^= (value << 37) & 0xFFF7EEE000000000L;
        return value ^ (value >>> 43);
    }

    private void restart(long first) {
        state[0] = first;
        for (int index = 1; index < WORDS; index++) {
            state[index] = 6364136223846793005L * (state[index - 1] ^ (state[index - 1] >>> 62)) + index;
        }
        round = 0;
    }

    private void twist() {
        for (int index = 0; index < WORDS; index++) {
            long joined = (state[index] & ~LOWER_BITS) | (state[(index + 1) % WORDS] & LOWER_BITS);
            state[index] = state[(index + MIDDLE) % WORDS] ^ (joined >>> 1) ^ (-(joined & 1) & 0xB5026F5AA96619E9L);
        }
    }
}
