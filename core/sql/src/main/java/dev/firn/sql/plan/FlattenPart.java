package dev.firn.sql.plan;

import dev.firn.columnar.type.DataType;

/** The columns of FLATTEN, by name and in order. */
public enum FlattenPart {
    SEQ(DataType.INTEGER),
    KEY(DataType.VARCHAR),
    PATH(DataType.VARCHAR),
    INDEX(DataType.INTEGER),
    VALUE(DataType.VARIANT),
    /** In place of VALUE, for an array of nothing but text. */
    TEXT(DataType.VARCHAR),
    THIS(DataType.VARIANT);

    @SuppressWarnings("ImmutableEnumChecker") // A record of values.
    private final DataType type;

    FlattenPart(DataType type) {
        this.type = type;
    }

    public DataType type() {
        return type;
    }
}
