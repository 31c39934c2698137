package dev.firn.gateway.result;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as JSON arrays in which every cell is a string or null. */
final class JsonRows {
    private static final JsonFactory JSON =
            new JsonFactoryBuilder().rootValueSeparator(",").build();
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private JsonRows() {}

    static byte[] encode(ResultFormat format, List<DataType> types, List<Batch> pages) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            for (Batch page : pages) {
                for (int row = 0; row < page.size(); row++) {
                    json.writeStartArray();
                    for (int column = 0; column < types.size(); column++) {
                        writeCell(
                                json,
                                format,
                                types.get(column),
                                page.column(column).get(row));
                    }
                    json.writeEndArray();
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    private static void writeCell(JsonGenerator json, ResultFormat format, DataType type, @Nullable Value value)
            throws IOException {
        switch (value) {
            case null -> json.writeString(format == ResultFormat.API_WITHOUT_NULLS ? "null" : null);
            case Int128 flag
            when type.kind() == TypeKind.BOOLEAN && format != ResultFormat.JSON ->
                json.writeString(Boolean.toString(flag.low() != 0));
            case Real real -> json.writeString(real.toString());
            case Bytes bytes
            when type.kind() == TypeKind.BINARY ->
                json.writeString(HEX.formatHex(bytes.array(), bytes.offset(), bytes.end()));
            case Bytes text -> json.writeUTF8String(text.array(), text.offset(), text.length());
            case Int128 integer -> json.writeString(text(type, integer));
        }
    }

    private static String text(DataType type, Int128 value) {
        return switch (type.kind()) {
            case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ -> seconds(type, value);
            case TIMESTAMP_TZ ->
                seconds(type, Timestamps.epochNanos(type.kind(), value)) + " " + Timestamps.zone(value);
            default ->
                type.scale() == 0
                        ? value.toString()
                        : decimal(value, type.scale()).toPlainString();
        };
    }

    private static String seconds(DataType type, Int128 nanos) {
        return decimal(nanos, Timestamps.NANOSECOND_DIGITS)
                .setScale(type.scale(), RoundingMode.FLOOR)
                .toPlainString();
    }

    private static BigDecimal decimal(Int128 digits, int scale) {
        return digits.fitsLong()
                ? BigDecimal.valueOf(digits.low(), scale)
                : new BigDecimal(digits.toBigInteger(), scale);
    }
}
