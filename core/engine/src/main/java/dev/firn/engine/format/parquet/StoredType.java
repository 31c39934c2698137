package dev.firn.engine.format.parquet;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.engine.load.TargetColumn;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** The Parquet type that a column is written as. */
final class StoredType {
    static final int WIDE_BYTES = 16;
    private static final int INT32_DIGITS = 9;
    private static final int INT64_DIGITS = 18;
    private static final int MICROSECOND_DIGITS = 6;

    private StoredType() {}

    static SchemaElement of(TargetColumn column) {
        DataType type = column.type();
        SchemaElement element = new SchemaElement(column.name()).setRepetition_type(FieldRepetitionType.OPTIONAL);
        org.apache.parquet.format.TimeUnit unit = inMicroseconds(type)
                ? org.apache.parquet.format.TimeUnit.MICROS(new MicroSeconds())
                : org.apache.parquet.format.TimeUnit.NANOS(new NanoSeconds());
        return switch (type.kind()) {
            case NULL, BOOLEAN -> element.setType(Type.BOOLEAN);
            case NUMBER -> decimal(element, type);
            case FLOAT -> element.setType(Type.DOUBLE);
            case BINARY -> element.setType(Type.BYTE_ARRAY);
            case VARCHAR ->
                element.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
            case VARIANT, OBJECT, ARRAY ->
                element.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.JSON)
                        .setLogicalType(LogicalType.JSON(new JsonType()));
            case DATE ->
                element.setType(Type.INT32)
                        .setConverted_type(ConvertedType.DATE)
                        .setLogicalType(LogicalType.DATE(new DateType()));
            case TIME -> element.setType(Type.INT64).setLogicalType(LogicalType.TIME(new TimeType(false, unit)));
            case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                element.setType(Type.INT64)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(type.kind() != TypeKind.TIMESTAMP_NTZ, unit)));
        };
    }

    static boolean inMicroseconds(DataType type) {
        return type.scale() <= MICROSECOND_DIGITS;
    }

    private static SchemaElement decimal(SchemaElement element, DataType type) {
        if (type.precision() > INT64_DIGITS) {
            element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_BYTES);
        } else {
            element.setType(type.precision() > INT32_DIGITS ? Type.INT64 : Type.INT32);
        }
        return element.setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(type.precision())
                .setScale(type.scale())
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
    }
}
