package dev.firn.columnar.type;

/** How a type's values are held. Storage and operators know lanes, not SQL types. */
public enum Lane {
    /** A signed integer of up to 128 bits, held no wider than the values need. */
    INTEGER,
    /** A 64-bit float. NaN equals itself and is the largest value; the two zeros are equal. */
    REAL,
    /** Bytes, compared unsigned. */
    BYTES
}
