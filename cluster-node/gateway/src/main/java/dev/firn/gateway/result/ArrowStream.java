package dev.firn.gateway.result;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;

/**
 * Pages as an Arrow IPC stream: a schema message, a record batch for each page, and an end mark. Arrow's own vectors
 * are passed over, as they would add a copy and an off-heap allocator.
 *
 * <pre>message: 0xFFFFFFFF | header length | header (a flatbuffer, padded to 8 bytes) | body</pre>
 */
final class ArrowStream {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final FlatBufferBuilder builder = new FlatBufferBuilder();

    private ArrowStream() {}

    static byte[] encode(List<DataType> types, List<Batch> pages) {
        List<ArrowLayout> layouts = IntStream.range(0, types.size())
                .mapToObj(column -> ArrowLayout.of(types.get(column), pages, column))
                .toList();
        ArrowStream stream = new ArrowStream();
        stream.writeSchema(types, layouts);
        ArrowBatch batch = new ArrowBatch();
        for (Batch page : pages) {
            batch.start(page.size());
            for (int column = 0; column < types.size(); column++) {
                batch.addColumn(layouts.get(column), types.get(column), page.column(column));
            }
            stream.writeMessage(MessageHeader.RecordBatch, batch.addHeader(stream.builder), batch.body());
        }
        stream.writePrefix(0);
        return stream.out.toByteArray();
    }

    private void writeSchema(List<DataType> types, List<ArrowLayout> layouts) {
        int[] fields = new int[types.size()];
        for (int column = 0; column < fields.length; column++) {
            // Drivers take the names from the reply's row type.
            fields[column] = layouts.get(column).addField(builder, Integer.toString(column), types.get(column));
        }
        int schema = Schema.createSchema(builder, Endianness.Little, Schema.createFieldsVector(builder, fields), 0, 0);
        writeMessage(MessageHeader.Schema, schema, Bytes.EMPTY);
    }

    private void writeMessage(byte kind, int header, Bytes body) {
        builder.finish(Message.createMessage(builder, MetadataVersion.V5, kind, header, body.length(), 0));
        byte[] message = builder.sizedByteArray();
        builder.clear();
        int padded = ArrowBatch.align(message.length);
        writePrefix(padded);
        out.writeBytes(Arrays.copyOf(message, padded));
        out.write(body.array(), body.offset(), body.length());
    }

    private void writePrefix(int headerLength) {
        out.writeBytes(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(-1)
                .putInt(headerLength)
                .array());
    }
}
