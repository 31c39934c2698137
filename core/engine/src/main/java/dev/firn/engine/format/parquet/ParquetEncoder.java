package dev.firn.engine.format.parquet;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.load.TargetColumn;
import dev.firn.engine.unload.WriteFormat;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.calendar.Timestamps;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Writes Parquet, one row group for each piece.
 *
 * <pre>
 * PAR1, the column chunks of each row group, the footer, its length (4, little-endian), PAR1
 * </pre>
 */
final class ParquetEncoder implements WriteFormat.Encoder<ParquetEncoder.Group> {
    private static final int ROW_GROUP_BYTES = 16 << 20;
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    private final List<TargetColumn> columns;
    private final CompressionCodec codec;
    private final ZoneId zone;

    record Group(int rows, List<ChunkWriter> chunks) implements WriteFormat.Piece {
        @Override
        public long storedBytes() {
            return chunks.stream().mapToLong(ChunkWriter::storedBytes).sum();
        }

        @Override
        public long plainBytes() {
            return chunks.stream().mapToLong(ChunkWriter::plainBytes).sum();
        }
    }

    ParquetEncoder(List<TargetColumn> columns, CompressionCodec codec, ZoneId zone) {
        if (columns.stream().map(TargetColumn::name).distinct().count() < columns.size()) {
            throw ErrorCode.INVALID_VALUE.error("The columns of a Parquet file need different names.");
        }
        this.columns = columns;
        this.codec = codec;
        this.zone = zone;
    }

    @Override
    public int pieceBytes() {
        return ROW_GROUP_BYTES;
    }

    @Override
    public Group encode(List<Batch> rows) {
        int count = rows.stream().mapToInt(Batch::size).sum();
        List<ChunkWriter> chunks = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            VectorBuffer values = VectorBuffer.of(columns.get(column).type().lane());
            values.reserve(count);
            for (Batch batch : rows) {
                values.append(batch.column(column), 0, batch.size());
            }
            chunks.add(new ChunkWriter(columns.get(column), codec).write(stored(values.view(), columns.get(column))));
        }
        return new Group(count, chunks);
    }

    /** The values in the units and spelling of their {@link StoredType}. */
    private Vector stored(Vector values, TargetColumn column) {
        TypeKind kind = column.type().kind();
        if (!kind.isSemiStructured() && !kind.isTimestamp() && kind != TypeKind.TIME) {
            return values;
        }
        JsonPrinter printer = JsonPrinter.lossless(zone);
        VectorBuffer converted = VectorBuffer.of(values.lane());
        for (int row = 0; row < values.size(); row++) {
            Value value = values.get(row);
            converted.append(
                    value == null
                            ? null
                            : value instanceof Bytes variant
                                    ? printer.compact(variant)
                                    : ticks((Int128) value, column));
        }
        return converted.view();
    }

    private static Int128 ticks(Int128 value, TargetColumn column) {
        Int128 nanos = column.type().kind() == TypeKind.TIMESTAMP_TZ ? Timestamps.instant(value) : value;
        Int128 ticks = StoredType.inMicroseconds(column.type()) ? Ticks.floorDivide(nanos, 1000) : nanos;
        if (!ticks.fitsLong()) {
            throw ErrorCode.NUMBER_OUT_OF_RANGE.error("Column " + column.name()
                    + " has a time outside the years 1678 to 2261, which Parquet "
                    + "cannot hold in nanoseconds. Cast it to " + column.type().kind() + "(6).");
        }
        return ticks;
    }

    @Override
    public WriteFormat.Assembly<Group> begin(OutputStream file) throws IOException {
        CountingOutputStream out = new CountingOutputStream(file);
        out.write(MAGIC);
        List<RowGroup> groups = new ArrayList<>();
        return new WriteFormat.Assembly<>() {
            @Override
            public void append(Group group) throws IOException {
                List<ColumnChunk> chunks = new ArrayList<>();
                for (ChunkWriter chunk : group.chunks()) {
                    chunks.add(chunk.copyTo(out, out.getByteCount()));
                }
                groups.add(new RowGroup(chunks, group.plainBytes(), group.rows()));
            }

            @Override
            public void finish() throws IOException {
                List<SchemaElement> schema =
                        new ArrayList<>(List.of(new SchemaElement("schema").setNum_children(columns.size())));
                columns.forEach(column -> schema.add(StoredType.of(column)));
                long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
                long start = out.getByteCount();
                Util.writeFileMetaData(new FileMetaData(1, schema, rows, groups).setCreated_by("Firn"), out);
                out.write(ByteBuffer.allocate(Integer.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt((int) (out.getByteCount() - start))
                        .array());
                out.write(MAGIC);
            }
        };
    }
}
