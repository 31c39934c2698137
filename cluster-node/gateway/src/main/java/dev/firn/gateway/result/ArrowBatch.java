package dev.firn.gateway.result;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/** Lays one page after another out as an Arrow record batch. Under a NULL there are always zeros, never stale data. */
final class ArrowBatch {
    private record Span(int offset, int length) {}

    private final List<Span> buffers = new ArrayList<>();
    private final List<Integer> nullCounts = new ArrayList<>();
    private byte[] body = new byte[0];
    private int length;
    private int rows;

    static int align(int size) {
        return (size + 7) & -8;
    }

    void start(int rowCount) {
        Arrays.fill(body, 0, length, (byte) 0);
        buffers.clear();
        nullCounts.clear();
        length = 0;
        rows = rowCount;
    }

    void addColumn(ArrowLayout layout, DataType type, Vector vector) {
        addValidity(vector);
        switch (layout) {
            case INT64 -> addLongs(vector, type.kind() == TypeKind.TIME ? Timestamps.unit(type) : 1);
            case INT32, DATE32 -> addInts(vector);
            case DECIMAL128 -> addDecimals(vector);
            case FLOAT64 -> addDoubles((RealVector) vector);
            case BOOL -> addBooleans(vector);
            case UTF8, BINARY -> addBytes(vector);
            case TIMESTAMP -> addTimestamps(type.kind(), vector);
        }
    }

    private void addValidity(Vector vector) {
        boolean[] nulls = vector.nulls();
        int nullCount = 0;
        if (nulls == null) {
            addBuffer(0);
        } else {
            int start = addBuffer((rows + 7) / 8);
            for (int row = 0; row < rows; row++) {
                if (nulls[row]) {
                    nullCount++;
                } else {
                    setBit(start, row);
                }
            }
        }
        nullCounts.add(nullCount);
    }

    private void addLongs(Vector vector, long unit) {
        ByteBuffer out = addValues(Long.BYTES);
        long[] values = lowBits(vector);
        boolean[] nulls = vector.nulls();
        if (nulls == null && unit == 1) {
            out.asLongBuffer().put(values, 0, rows);
            return;
        }
        for (int row = 0; row < rows; row++) {
            out.putLong(nulls != null && nulls[row] ? 0 : unit == 1 ? values[row] : values[row] / unit);
        }
    }

    private void addInts(Vector vector) {
        ByteBuffer out = addValues(Integer.BYTES);
        long[] values = lowBits(vector);
        boolean[] nulls = vector.nulls();
        for (int row = 0; row < rows; row++) {
            out.putInt(nulls != null && nulls[row] ? 0 : (int) values[row]);
        }
    }

    private void addDecimals(Vector vector) {
        ByteBuffer out = addValues(2 * Long.BYTES);
        for (int row = 0; row < rows; row++) {
            Int128 value = integerAt(vector, row);
            out.putLong(value.low()).putLong(value.high());
        }
    }

    private void addDoubles(RealVector vector) {
        ByteBuffer out = addValues(Double.BYTES);
        for (int row = 0; row < rows; row++) {
            out.putDouble(vector.isNull(row) ? 0 : vector.values()[row]);
        }
    }

    private void addBooleans(Vector vector) {
        int start = addBuffer((rows + 7) / 8);
        long[] values = lowBits(vector);
        for (int row = 0; row < rows; row++) {
            if (values[row] != 0 && !vector.isNull(row)) {
                setBit(start, row);
            }
        }
    }

    private void addBytes(Vector vector) {
        ByteBuffer offsets = view(addBuffer((rows + 1) * Integer.BYTES));
        int total = 0;
        offsets.putInt(0);
        for (int row = 0; row < rows; row++) {
            total = Math.addExact(
                    total, vector.isNull(row) ? 0 : bytesAt(vector, row).length());
            offsets.putInt(total);
        }
        int position = addBuffer(total);
        for (int row = 0; row < rows; row++) {
            if (!vector.isNull(row)) {
                Bytes value = bytesAt(vector, row);
                System.arraycopy(value.array(), value.offset(), body, position, value.length());
                position += value.length();
            }
        }
    }

    private void addTimestamps(TypeKind kind, Vector vector) {
        int epochStart = addChild(vector, Long.BYTES);
        int fractionStart = addChild(vector, Integer.BYTES);
        ByteBuffer zones = kind == TypeKind.TIMESTAMP_TZ ? view(addChild(vector, Integer.BYTES)) : null;
        ByteBuffer epochs = view(epochStart);
        ByteBuffer fractions = view(fractionStart);
        for (int row = 0; row < rows; row++) {
            Int128 value = integerAt(vector, row);
            Int128 nanos = Timestamps.epochNanos(kind, value);
            long seconds = Timestamps.seconds(nanos);
            epochs.putLong(seconds);
            fractions.putInt(Timestamps.fraction(nanos, seconds));
            if (zones != null) {
                zones.putInt(Timestamps.zone(value));
            }
        }
    }

    private int addChild(Vector parent, int width) {
        addValidity(parent);
        return addBuffer(rows * width);
    }

    private static long[] lowBits(Vector vector) {
        return vector instanceof WideVector wide ? wide.low() : ((LongVector) vector).values();
    }

    private static Int128 integerAt(Vector vector, int row) {
        return vector.isNull(row) ? Int128.ZERO : (Int128) vector.valueAt(row);
    }

    private static Bytes bytesAt(Vector vector, int row) {
        return vector instanceof DictionaryVector codes ? codes.valueAt(row) : ((BytesVector) vector).valueAt(row);
    }

    private void setBit(int start, int row) {
        body[start + (row >> 3)] |= (byte) (1 << (row & 7));
    }

    private ByteBuffer addValues(int width) {
        return view(addBuffer(rows * width));
    }

    /** Lasts until the next buffer is added. */
    private ByteBuffer view(int start) {
        return ByteBuffer.wrap(body, start, length - start).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Adds zeros, and gives their offset. */
    private int addBuffer(int size) {
        int start = length;
        length = Math.addExact(length, align(size));
        if (length > body.length) {
            body = Arrays.copyOf(body, Math.max(length, 2 * body.length));
        }
        buffers.add(new Span(start, size));
        return start;
    }

    Bytes body() {
        return new Bytes(body, 0, length);
    }

    /** Flatbuffers are built from back to front. */
    int addHeader(FlatBufferBuilder builder) {
        RecordBatch.startNodesVector(builder, nullCounts.size());
        nullCounts.reversed().forEach(nullCount -> FieldNode.createFieldNode(builder, rows, nullCount));
        int nodes = builder.endVector();
        RecordBatch.startBuffersVector(builder, buffers.size());
        buffers.reversed().forEach(span -> Buffer.createBuffer(builder, span.offset(), span.length()));
        return RecordBatch.createRecordBatch(builder, rows, nodes, builder.endVector(), 0, 0);
    }
}
