package dev.firn.columnar.type;

/** The SQL types, each with the meaning of its value. */
public enum TypeKind {
    /** The type of a bare NULL, which converts to any other. */
    NULL(Lane.INTEGER),
    /** 0 or 1. */
    BOOLEAN(Lane.INTEGER),
    /** The digits without the decimal point. */
    NUMBER(Lane.INTEGER),
    FLOAT(Lane.REAL),
    /** Valid UTF-8. */
    VARCHAR(Lane.BYTES),
    BINARY(Lane.BYTES),
    /** Days since 1970. */
    DATE(Lane.INTEGER),
    /** Nanoseconds since midnight, at any declared scale. */
    TIME(Lane.INTEGER),
    /** Wall-clock nanoseconds since 1970, at any declared scale. Years outside 1678 to 2261 need 128 bits. */
    TIMESTAMP_NTZ(Lane.INTEGER),
    /** UTC nanoseconds since 1970. */
    TIMESTAMP_LTZ(Lane.INTEGER),
    /**
     * UTC nanoseconds times 4096, plus the offset in minutes plus 1440. That sorts by instant, but equal instants can
     * differ, so comparisons and keys use the TIMESTAMP_LTZ value.
     */
    TIMESTAMP_TZ(Lane.INTEGER),
    /** The binary variant form, as are the next two. */
    VARIANT(Lane.BYTES),
    OBJECT(Lane.BYTES),
    ARRAY(Lane.BYTES);

    private final Lane lane;

    TypeKind(Lane lane) {
        this.lane = lane;
    }

    public Lane lane() {
        return lane;
    }

    public boolean isTimestamp() {
        return this == TIMESTAMP_NTZ || this == TIMESTAMP_LTZ || this == TIMESTAMP_TZ;
    }

    public boolean isSemiStructured() {
        return this == VARIANT || this == OBJECT || this == ARRAY;
    }
}
