package dev.firn.functions.statistics;

/** Doubles held in an aggregate's slots. Slots begin as zero bits, which read as 0. */
final class RealSlots {
    private RealSlots() {}

    static double get(long[] state, int slot) {
        return Double.longBitsToDouble(state[slot]);
    }

    static void add(long[] state, int slot, double amount) {
        state[slot] = Double.doubleToRawLongBits(get(state, slot) + amount);
    }
}
