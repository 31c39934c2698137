package dev.firn.functions.routine;

/**
 * An aggregate that has a form of one slot, for as long as its values and its result lie short of a long's limits. More groups then stay in
 * the processor's cache.
 */
public interface Narrowable extends SlotAggregate {
    Class<? extends SlotAggregate> narrow();

    /** Takes in a state of the narrow form, other than zero, which stands for nothing. */
    void mergeNarrow(long[] state, int at, long narrow);
}
