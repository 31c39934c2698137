package dev.firn.engine.format.parquet;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Utf8;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.load.RowOutput;
import dev.firn.functions.calendar.Civil;
import dev.firn.functions.calendar.Timestamps;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.Validity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies a part of the library's batch into a vector, and rejects what the column's type cannot hold. */
final class FlatValues {
    private final ParquetColumn column;
    private final long[] longs = new long[Batch.MAX_ROWS];
    private final boolean[] flags = new boolean[Batch.MAX_ROWS];
    private final int[] offsets = new int[Batch.MAX_ROWS + 1];
    private final IntegerBuffer wide = new IntegerBuffer();

    FlatValues(ParquetColumn column) {
        this.column = column;
    }

    Vector read(ColumnReader reader, int from, int count, RowOutput out) {
        boolean[] nulls = nulls(reader.getLeafValidity(), from, count);
        return switch (column.reading()) {
            case BOOLEANS -> {
                boolean[] values = reader.getBooleans();
                for (int row = 0; row < count; row++) {
                    longs[row] = values[from + row] ? 1 : 0;
                }
                yield new LongVector(count, longs, nulls, 0, 1);
            }
            case INTEGERS, UNSIGNED_INTEGERS -> inRange(integers(reader, from, count, nulls), out);
            case BIG_ENDIAN_INTEGERS -> inRange(bigEndian(bytes(reader, from, count, nulls)), out);
            case REALS -> reals(reader, from, count, nulls);
            case BYTES -> validText(bytes(reader, from, count, nulls), out);
            case OBJECTS -> throw new IllegalStateException("Not a flat column: " + column.name());
        };
    }

    private boolean @Nullable [] nulls(Validity validity, int from, int count) {
        if (!validity.hasNulls()) {
            return null;
        }
        for (int row = 0; row < count; row++) {
            flags[row] = validity.isNull(from + row);
        }
        return flags;
    }

    private Vector integers(ColumnReader reader, int from, int count, boolean @Nullable [] nulls) {
        boolean unsigned = column.reading() == ParquetColumn.Reading.UNSIGNED_INTEGERS;
        if (reader.getColumnSchema().type() == PhysicalType.INT32) {
            int[] values = reader.getInts();
            long mask = unsigned ? 0xFFFFFFFFL : -1;
            for (int row = 0; row < count; row++) {
                longs[row] = values[from + row] & mask;
            }
        } else {
            System.arraycopy(reader.getLongs(), from, longs, 0, count);
        }
        LongVector stored = LongVector.measure(count, longs, nulls);
        if (column.factor() == 1 && (!unsigned || stored.min() >= 0)) {
            return stored;
        }
        wide.clear();
        for (int row = 0; row < count; row++) {
            if (stored.isNull(row)) {
                wide.appendNull();
            } else {
                wide.appendWide(
                        unsigned ? 0 : Math.multiplyHigh(longs[row], column.factor()), longs[row] * column.factor());
            }
        }
        return wide.view();
    }

    private Vector bigEndian(BytesVector stored) {
        wide.clear();
        byte[] data = stored.data();
        for (int row = 0; row < stored.size(); row++) {
            int start = offsets[row];
            int end = offsets[row + 1];
            if (stored.isNull(row) || start == end) {
                wide.appendNull();
            } else if (end - start == 2 * Long.BYTES) {
                wide.appendWide(
                        Long.reverseBytes(ByteSearch.word(data, start)),
                        Long.reverseBytes(ByteSearch.word(data, start + Long.BYTES)));
            } else {
                long low = data[start];
                long high = low >> 63;
                for (int at = start + 1; at < end; at++) {
                    high = (high << 8) | (low >>> 56);
                    low = (low << 8) | (data[at] & 0xFF);
                }
                wide.appendWide(high, low);
            }
        }
        return wide.view();
    }

    /** A file may hold more digits than it declares, or a date that stands for infinity. */
    private Vector inRange(Vector values, RowOutput out) {
        if (values instanceof LongVector narrow && fits(Int128.of(narrow.min())) && fits(Int128.of(narrow.max()))) {
            return values;
        }
        IntegerBuffer kept = new IntegerBuffer();
        for (int row = 0; row < values.size(); row++) {
            Value value = values.get(row);
            if (value instanceof Int128 integer && !fits(integer)) {
                out.reject(
                        row,
                        RowOutput.NO_FIELD,
                        column.name(),
                        ErrorCode.NUMBER_OUT_OF_RANGE.error(
                                "The stored value " + integer + " is out of range for " + column.type()),
                        "");
                value = null;
            }
            kept.append(value);
        }
        return kept.view();
    }

    private boolean fits(Int128 value) {
        return switch (column.type().kind()) {
            case NUMBER -> value.fitsDigits(column.type().precision());
            case DATE -> Math.abs(value.low()) <= Civil.MAX_DAYS;
            case TIME -> value.fitsLong() && value.low() >= 0 && value.low() < Timestamps.DAY;
            default -> value.fitsDigits(21);
        };
    }

    private static Vector reals(ColumnReader reader, int from, int count, boolean @Nullable [] nulls) {
        if (reader.getColumnSchema().type() == PhysicalType.DOUBLE) {
            return new RealVector(count, Arrays.copyOfRange(reader.getDoubles(), from, from + count), nulls);
        }
        float[] stored = reader.getFloats();
        double[] values = new double[count];
        Arrays.setAll(values, row -> stored[from + row]);
        return new RealVector(count, values, nulls);
    }

    private BytesVector bytes(ColumnReader reader, int from, int count, boolean @Nullable [] nulls) {
        System.arraycopy(reader.getBinaryOffsets(), from, offsets, 0, count + 1);
        return new BytesVector(count, reader.getBinaryValues(), offsets, nulls);
    }

    private Vector validText(BytesVector values, RowOutput out) {
        if (column.type().kind() == TypeKind.BINARY
                || Utf8.isAscii(new Bytes(values.data(), offsets[0], offsets[values.size()] - offsets[0]))) {
            return values;
        }
        BytesBuffer kept = new BytesBuffer();
        for (int row = 0; row < values.size(); row++) {
            Value value = values.get(row);
            if (value instanceof Bytes text && Utf8.firstInvalid(text) >= 0) {
                out.reject(
                        row,
                        RowOutput.NO_FIELD,
                        column.name(),
                        ErrorCode.BAD_FILE_FORMAT.error("Invalid UTF8 detected in string '" + text.excerpt() + "'"),
                        "Load it into a BINARY column.");
                value = null;
            }
            kept.append(value);
        }
        return kept.view();
    }
}
