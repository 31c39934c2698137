package dev.firn.columnar.type;

/**
 * A SQL type.
 *
 * @param precision digits of a NUMBER, characters of a VARCHAR, bytes of a BINARY; otherwise 0
 * @param scale fraction digits of a NUMBER, TIME or TIMESTAMP; otherwise 0
 */
public record DataType(TypeKind kind, int precision, int scale) {
    public static final int MAX_PRECISION = 38;

    /** A long holds every number of this many digits. */
    public static final int LONG_DIGITS = 18;

    public static final DataType NULL = plain(TypeKind.NULL);
    public static final DataType BOOLEAN = plain(TypeKind.BOOLEAN);
    public static final DataType INTEGER = number(MAX_PRECISION, 0);
    /** The type of counts and row numbers. */
    public static final DataType COUNT = number(18, 0);

    public static final DataType FLOAT = plain(TypeKind.FLOAT);
    public static final DataType VARCHAR = varchar(16_777_216);
    public static final DataType BINARY = binary(8_388_608);
    public static final DataType DATE = plain(TypeKind.DATE);
    public static final DataType TIME = temporal(TypeKind.TIME, 9);
    public static final DataType TIMESTAMP_NTZ = temporal(TypeKind.TIMESTAMP_NTZ, 9);
    public static final DataType TIMESTAMP_LTZ = temporal(TypeKind.TIMESTAMP_LTZ, 9);
    public static final DataType TIMESTAMP_TZ = temporal(TypeKind.TIMESTAMP_TZ, 9);
    public static final DataType VARIANT = plain(TypeKind.VARIANT);
    public static final DataType OBJECT = plain(TypeKind.OBJECT);
    public static final DataType ARRAY = plain(TypeKind.ARRAY);

    public static DataType number(int precision, int scale) {
        return new DataType(TypeKind.NUMBER, precision, scale);
    }

    public static DataType varchar(int length) {
        return new DataType(TypeKind.VARCHAR, length, 0);
    }

    public static DataType binary(int length) {
        return new DataType(TypeKind.BINARY, length, 0);
    }

    public static DataType temporal(TypeKind kind, int scale) {
        return new DataType(kind, 0, scale);
    }

    private static DataType plain(TypeKind kind) {
        return new DataType(kind, 0, 0);
    }

    public Lane lane() {
        return kind.lane();
    }

    /** The type as DESCRIBE TABLE spells it. */
    @Override
    public String toString() {
        return switch (kind) {
            case NUMBER -> "NUMBER(" + precision + "," + scale + ")";
            case VARCHAR, BINARY -> kind + "(" + precision + ")";
            case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> kind + "(" + scale + ")";
            default -> kind.name();
        };
    }
}
