package dev.firn.compactor.rewrite;

/** How much a rewrite has to gain before it is worth doing. */
public enum Urgency {
    /** The table is being written to, so the work may soon have to be done again. */
    BUSY,
    /** Its rows have not changed for a while. */
    QUIET,
    /** A statement has asked for it. */
    NOW
}
