package dev.firn.gateway.result;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import java.util.List;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Type;

/** The Arrow types that Snowflake's drivers expect. */
enum ArrowLayout {
    INT32(Type.Int),
    INT64(Type.Int),
    DECIMAL128(Type.Decimal),
    FLOAT64(Type.FloatingPoint),
    BOOL(Type.Bool),
    UTF8(Type.Utf8),
    BINARY(Type.Binary),
    DATE32(Type.Date),
    TIMESTAMP(Type.Struct_);

    private final byte typeTag;

    ArrowLayout(byte typeTag) {
        this.typeTag = typeTag;
    }

    /** Numbers go as integers whenever they fit, since JDBC then gives a Long rather than a BigDecimal. */
    static ArrowLayout of(DataType type, List<Batch> pages, int column) {
        return switch (type.kind()) {
            case NUMBER -> pages.stream().allMatch(page -> fitsLong(page.column(column))) ? INT64 : DECIMAL128;
            case TIME -> INT64;
            case FLOAT -> FLOAT64;
            case BOOLEAN -> BOOL;
            case NULL, VARCHAR, VARIANT, OBJECT, ARRAY -> UTF8;
            case BINARY -> BINARY;
            case DATE -> DATE32;
            case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> TIMESTAMP;
        };
    }

    private static boolean fitsLong(Vector vector) {
        if (vector instanceof WideVector wide) {
            for (int row = 0; row < wide.size(); row++) {
                if (!wide.isNull(row) && !wide.valueAt(row).fitsLong()) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Adds a schema field, and gives its offset. */
    int addField(FlatBufferBuilder builder, String name, DataType type) {
        int[] children = this == TIMESTAMP ? addTimestampParts(builder, type.kind()) : new int[0];
        int[] metadata = {
            addEntry(builder, "logicalType", RowType.logicalType(type)),
            addEntry(builder, "precision", Integer.toString(type.precision())),
            addEntry(builder, "scale", Integer.toString(type.scale()))
        };
        return Field.createField(
                builder,
                builder.createString(name),
                true,
                typeTag,
                addType(builder, type),
                0,
                Field.createChildrenVector(builder, children),
                Field.createCustomMetadataVector(builder, metadata));
    }

    private static int[] addTimestampParts(FlatBufferBuilder builder, TypeKind kind) {
        int epoch = INT64.addField(builder, "epoch", DataType.INTEGER);
        int fraction = INT32.addField(builder, "fraction", DataType.INTEGER);
        return kind == TypeKind.TIMESTAMP_TZ
                ? new int[] {epoch, fraction, INT32.addField(builder, "timezone", DataType.INTEGER)}
                : new int[] {epoch, fraction};
    }

    private static int addEntry(FlatBufferBuilder builder, String key, String value) {
        return KeyValue.createKeyValue(builder, builder.createString(key), builder.createString(value));
    }

    private int addType(FlatBufferBuilder builder, DataType type) {
        return switch (this) {
            case INT32 -> Int.createInt(builder, 32, true);
            case INT64 -> Int.createInt(builder, 64, true);
            case DECIMAL128 -> Decimal.createDecimal(builder, DataType.MAX_PRECISION, type.scale(), 128);
            case FLOAT64 -> FloatingPoint.createFloatingPoint(builder, Precision.DOUBLE);
            case DATE32 -> Date.createDate(builder, DateUnit.DAY);
            // These types are tables with no fields.
            case BOOL, UTF8, BINARY, TIMESTAMP -> {
                builder.startTable(0);
                yield builder.endTable();
            }
        };
    }
}
