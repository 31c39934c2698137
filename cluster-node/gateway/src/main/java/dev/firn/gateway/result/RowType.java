package dev.firn.gateway.result;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.services.api.ResultColumn;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Column types under the names that the protocol gives them. */
public final class RowType {
    private static final int MAX_BYTES_PER_CHARACTER = 4;

    private RowType() {}

    static String logicalType(DataType type) {
        return switch (type.kind()) {
            case NUMBER -> "FIXED";
            case FLOAT -> "REAL";
            case VARCHAR, NULL -> "TEXT";
            default -> type.kind().name();
        };
    }

    /** Every key is written even when null, since the Python connector indexes them. */
    public static void write(JsonGenerator json, List<ResultColumn> columns) throws IOException {
        json.writeStartArray();
        for (ResultColumn column : columns) {
            DataType type = column.type().kind() == TypeKind.NULL ? DataType.VARCHAR : column.type();
            TypeKind kind = type.kind();
            boolean scaled = kind == TypeKind.NUMBER || kind == TypeKind.TIME || kind.isTimestamp();
            boolean sized = kind == TypeKind.VARCHAR || kind == TypeKind.BINARY;
            int bytesPerUnit = kind == TypeKind.VARCHAR ? MAX_BYTES_PER_CHARACTER : 1;
            long mostBytes = Math.max(type.precision(), DataType.VARCHAR.precision());
            json.writeStartObject();
            json.writeStringField("name", column.name());
            json.writeStringField("type", logicalType(type).toLowerCase(Locale.ROOT));
            json.writeBooleanField("nullable", column.nullable());
            writeNumber(json, "precision", scaled, type.precision());
            writeNumber(json, "scale", scaled, type.scale());
            writeNumber(json, "length", sized, type.precision());
            writeNumber(json, "byteLength", sized, Math.min((long) type.precision() * bytesPerUnit, mostBytes));
            json.writeStringField("database", "");
            json.writeStringField("schema", "");
            json.writeStringField("table", "");
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeNumber(JsonGenerator json, String name, boolean applies, long value) throws IOException {
        if (applies) {
            json.writeNumberField(name, value);
        } else {
            json.writeNullField(name);
        }
    }
}
