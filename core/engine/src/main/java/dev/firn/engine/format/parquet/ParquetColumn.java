package dev.firn.engine.format.parquet;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.SchemaNode;

/**
 * A top-level column of a file, and the type that holds its values as they are.
 *
 * @param factor what a stored integer is multiplied by
 */
record ParquetColumn(String name, DataType type, Reading reading, long factor) {
    /** How the stored values become a vector. */
    enum Reading {
        BOOLEANS,
        INTEGERS,
        UNSIGNED_INTEGERS,
        BIG_ENDIAN_INTEGERS,
        REALS,
        BYTES,
        /** One object for each value: nested data, and the rarer types. */
        OBJECTS
    }

    static ParquetColumn of(SchemaNode node, boolean binaryAsText) {
        String name = node.name();
        if (!(node instanceof SchemaNode.PrimitiveNode leaf) || node.repetitionType() == RepetitionType.REPEATED) {
            return new ParquetColumn(name, DataType.VARIANT, Reading.OBJECTS, 1);
        }
        boolean inBytes = leaf.type() == PhysicalType.BYTE_ARRAY || leaf.type() == PhysicalType.FIXED_LEN_BYTE_ARRAY;
        return switch (leaf.logicalType()) {
            case LogicalType.DecimalType decimal
            when decimal.precision() > DataType.MAX_PRECISION -> objects(name, DataType.FLOAT);
            case LogicalType.DecimalType decimal ->
                new ParquetColumn(
                        name,
                        DataType.number(decimal.precision(), decimal.scale()),
                        inBytes ? Reading.BIG_ENDIAN_INTEGERS : Reading.INTEGERS,
                        1);
            case LogicalType.IntType integer
            when !integer.isSigned() -> new ParquetColumn(name, DataType.INTEGER, Reading.UNSIGNED_INTEGERS, 1);
            case LogicalType.DateType _ -> new ParquetColumn(name, DataType.DATE, Reading.INTEGERS, 1);
            case LogicalType.TimeType time ->
                new ParquetColumn(name, DataType.TIME, Reading.INTEGERS, nanos(time.unit()));
            case LogicalType.TimestampType stamp ->
                new ParquetColumn(
                        name,
                        stamp.isAdjustedToUTC() ? DataType.TIMESTAMP_LTZ : DataType.TIMESTAMP_NTZ,
                        Reading.INTEGERS,
                        nanos(stamp.unit()));
            case LogicalType.StringType _, LogicalType.EnumType _ ->
                new ParquetColumn(name, DataType.VARCHAR, Reading.BYTES, 1);
            case LogicalType.JsonType _ -> new ParquetColumn(name, DataType.VARIANT, Reading.BYTES, 1);
            case LogicalType.UuidType _ -> objects(name, DataType.VARCHAR);
            case LogicalType.Float16Type _ -> objects(name, DataType.FLOAT);
            case LogicalType.IntervalType _ -> objects(name, DataType.VARIANT);
            case null, default -> plain(name, leaf.type(), binaryAsText);
        };
    }

    private static ParquetColumn plain(String name, PhysicalType stored, boolean binaryAsText) {
        return switch (stored) {
            case BOOLEAN -> new ParquetColumn(name, DataType.BOOLEAN, Reading.BOOLEANS, 1);
            case INT32, INT64 -> new ParquetColumn(name, DataType.INTEGER, Reading.INTEGERS, 1);
            case INT96 -> objects(name, DataType.TIMESTAMP_LTZ);
            case FLOAT, DOUBLE -> new ParquetColumn(name, DataType.FLOAT, Reading.REALS, 1);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                new ParquetColumn(name, binaryAsText ? DataType.VARCHAR : DataType.BINARY, Reading.BYTES, 1);
        };
    }

    private static ParquetColumn objects(String name, DataType type) {
        return new ParquetColumn(name, type, Reading.OBJECTS, 1);
    }

    private static long nanos(LogicalType.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 1_000_000;
            case MICROS -> 1000;
            case NANOS -> 1;
        };
    }

    /** The type of the vector that is read, which a cast or PARSE_JSON then makes {@link #type}. */
    DataType readType() {
        return reading == Reading.OBJECTS
                ? DataType.VARIANT
                : type.kind() == TypeKind.VARIANT ? DataType.VARCHAR : type;
    }
}
