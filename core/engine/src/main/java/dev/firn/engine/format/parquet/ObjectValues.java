package dev.firn.engine.format.parquet;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.functions.calendar.Timestamps;
import dev.hardwood.reader.RowReader;
import dev.hardwood.row.PqInterval;
import dev.hardwood.row.PqList;
import dev.hardwood.row.PqMap;
import dev.hardwood.row.PqStruct;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes variants of the objects in which the library gives nested values. */
final class ObjectValues {
    private final VariantBuilder out = new VariantBuilder();

    /** The next rows of those columns. */
    List<Vector> read(RowReader rows, String[] names, int count) {
        List<BytesBuffer> buffers =
                Stream.generate(BytesBuffer::new).limit(names.length).toList();
        for (int row = 0; row < count; row++) {
            if (!rows.hasNext()) {
                throw new IllegalStateException("it has fewer rows than it says");
            }
            rows.next();
            for (int column = 0; column < names.length; column++) {
                Object value = rows.getValue(names[column]);
                out.clear();
                add(value);
                buffers.get(column).append(value == null ? null : out.view());
            }
        }
        return buffers.stream().map(BytesBuffer::view).toList();
    }

    private void add(@Nullable Object value) {
        switch (value) {
            case null -> out.add(Variant.JSON_NULL);
            case PqList list -> {
                out.beginArray();
                list.values().forEach(this::add);
                out.endArray();
            }
            case PqStruct struct -> {
                out.beginObject();
                for (int field = 0; field < struct.getFieldCount(); field++) {
                    out.addText(struct.getFieldName(field));
                    add(struct.getValue(struct.getFieldName(field)));
                }
                out.endObjectKeepingLast();
            }
            case PqMap map -> {
                out.beginObject();
                for (PqMap.Entry entry : map.getEntries()) {
                    out.addText(
                            entry.getKey() instanceof byte[] key
                                    ? HexFormat.of().formatHex(key)
                                    : String.valueOf(entry.getKey()));
                    add(entry.getValue());
                }
                out.endObjectKeepingLast();
            }
            case PqInterval interval ->
                out.beginObject()
                        .addText("months")
                        .addNumber(interval.months(), 0)
                        .addText("days")
                        .addNumber(interval.days(), 0)
                        .addText("milliseconds")
                        .addNumber(interval.milliseconds(), 0)
                        .endObject();
            default -> addScalar(value);
        }
    }

    private void addScalar(Object value) {
        switch (value) {
            case Boolean truth -> out.addBoolean(truth);
            case BigDecimal decimal
            when decimal.precision() <= DataType.MAX_PRECISION ->
                out.addNumber(Int128.of(decimal.unscaledValue()), decimal.scale());
            case BigDecimal _, Double _, Float _ -> out.addDouble(((Number) value).doubleValue());
            case Number integer -> out.addNumber(integer.longValue(), 0);
            case byte[] bytes -> out.addBinary(Bytes.of(bytes));
            case String _, UUID _ -> out.addText(value.toString());
            case LocalDate date -> out.addTemporal(VariantKind.DATE, Int128.of(date.toEpochDay()));
            case LocalTime time -> out.addTemporal(VariantKind.TIME, Int128.of(time.toNanoOfDay()));
            case LocalDateTime wall ->
                out.addTemporal(VariantKind.TIMESTAMP_NTZ, nanos(wall.toInstant(ZoneOffset.UTC)));
            case Instant instant -> out.addTemporal(VariantKind.TIMESTAMP_LTZ, nanos(instant));
            default ->
                throw new IllegalStateException(
                        "it has a column of Parquet's own VARIANT type, which is not supported");
        }
    }

    private static Int128 nanos(Instant time) {
        return Timestamps.of(time.getEpochSecond(), time.getNano());
    }
}
