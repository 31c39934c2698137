package dev.firn.columnar.variant;

/** What a variant holds, named as TYPEOF names it, and listed in sort order. The three kinds of number sort as one. */
public enum VariantKind {
    BOOLEAN(1),
    INTEGER(2),
    DECIMAL(2),
    DOUBLE(2),
    VARCHAR(3),
    BINARY(4),
    DATE(5),
    TIME(6),
    TIMESTAMP_NTZ(7),
    TIMESTAMP_LTZ(8),
    TIMESTAMP_TZ(9),
    OBJECT(10),
    ARRAY(11),
    /** JSON's null. */
    NULL_VALUE(12),
    /** A SQL NULL inside an array. It is never a value by itself. */
    UNDEFINED(13);

    /** The first byte of the stored form. */
    final byte tag;

    VariantKind(int tag) {
        this.tag = (byte) tag;
    }

    /** Its place in {@link #values}, by which a plan names it. */
    @SuppressWarnings("EnumOrdinal") // Plans are never stored.
    public int number() {
        return ordinal();
    }

    public boolean isExactNumber() {
        return this == INTEGER || this == DECIMAL;
    }
}
