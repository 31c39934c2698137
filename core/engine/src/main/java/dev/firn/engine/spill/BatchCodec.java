package dev.firn.engine.spill;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;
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

/**
 * A batch as bytes, laid out for speed:
 *
 * <pre>
 * length of the rest | rows | columns | for each column: shape | has nulls | null flags | values
 * </pre>
 */
public final class BatchCodec {
    static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    private static final byte INTS = 0;
    private static final byte LONGS = 1;
    private static final byte WIDES = 2;
    private static final byte REALS = 3;
    private static final byte TEXT = 4;

    private BatchCodec() {}

    public static Bytes toBytes(Batch batch) {
        ByteBuffer encoded = encode(batch);
        return new Bytes(encoded.array(), encoded.arrayOffset() + Integer.BYTES, encoded.limit() - Integer.BYTES);
    }

    public static Batch fromBytes(Bytes bytes) {
        return decode(
                ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length()).order(ORDER));
    }

    static ByteBuffer encode(Batch batch) {
        int rows = batch.size();
        List<Vector> columns = new ArrayList<>(batch.columns().size());
        long bytes = 3 * Integer.BYTES;
        for (Vector column : batch.columns()) {
            Vector flat = column instanceof DictionaryVector coded ? coded.spellOut() : column;
            columns.add(flat);
            bytes += 2 + 2 * Long.BYTES + (flat.nulls() == null ? 0 : rows);
            bytes += switch (flat) {
                case BytesVector text -> 4L * rows + text.offsets()[rows] - text.offsets()[0];
                case WideVector _ -> 16L * rows;
                case LongVector longs when fitsInts(longs) -> 4L * rows;
                default -> 8L * rows;
            };
        }
        ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(bytes)).order(ORDER);
        out.putInt(0).putInt(rows).putInt(columns.size());
        for (Vector column : columns) {
            write(column, rows, out);
        }
        return out.putInt(0, out.position() - Integer.BYTES).flip();
    }

    private static boolean fitsInts(LongVector longs) {
        return longs.min() >= Integer.MIN_VALUE && longs.max() <= Integer.MAX_VALUE;
    }

    private static void write(Vector column, int rows, ByteBuffer out) {
        boolean[] nulls = column.nulls();
        out.put((byte) (nulls == null ? 0 : 1));
        for (int row = 0; nulls != null && row < rows; row++) {
            out.put((byte) (nulls[row] ? 1 : 0));
        }
        switch (column) {
            case LongVector longs
            when fitsInts(longs) -> {
                out.put(INTS).putLong(longs.min()).putLong(longs.max());
                int[] narrow = new int[rows];
                for (int row = 0; row < rows; row++) {
                    narrow[row] = (int) longs.values()[row];
                }
                take(out, 4 * rows).asIntBuffer().put(narrow);
            }
            case LongVector longs -> {
                out.put(LONGS).putLong(longs.min()).putLong(longs.max());
                take(out, 8 * rows).asLongBuffer().put(longs.values(), 0, rows);
            }
            case WideVector wide ->
                take(out.put(WIDES), 16 * rows)
                        .asLongBuffer()
                        .put(wide.high(), 0, rows)
                        .put(wide.low(), 0, rows);
            case RealVector reals ->
                take(out.put(REALS), 8 * rows).asDoubleBuffer().put(reals.values(), 0, rows);
            case BytesVector text -> {
                int[] offsets = text.offsets();
                take(out.put(TEXT), 4 * (rows + 1)).asIntBuffer().put(offsets, 0, rows + 1);
                out.put(text.data(), offsets[0], offsets[rows] - offsets[0]);
            }
            case DictionaryVector _ -> throw new IllegalArgumentException("Codes are spelled out first");
        }
    }

    /** Reads what follows the length. */
    static Batch decode(ByteBuffer in) {
        int rows = in.getInt();
        Vector[] columns = new Vector[in.getInt()];
        Arrays.setAll(columns, _ -> read(in, rows));
        return new Batch(rows, Arrays.asList(columns));
    }

    private static Vector read(ByteBuffer in, int rows) {
        boolean[] nulls = in.get() == 0 ? null : new boolean[rows];
        for (int row = 0; nulls != null && row < rows; row++) {
            nulls[row] = in.get() != 0;
        }
        byte shape = in.get();
        return switch (shape) {
            case WIDES -> new WideVector(rows, readLongs(in, rows), readLongs(in, rows), nulls);
            case REALS -> {
                double[] values = new double[rows];
                take(in, 8 * rows).asDoubleBuffer().get(values);
                yield new RealVector(rows, values, nulls);
            }
            case TEXT -> {
                int[] offsets = readInts(in, rows + 1);
                for (int row = rows; row >= 0; row--) {
                    offsets[row] -= offsets[0];
                }
                byte[] data = new byte[offsets[rows]];
                in.get(data);
                yield new BytesVector(rows, data, offsets, nulls);
            }
            default -> {
                long min = in.getLong();
                long max = in.getLong();
                yield new LongVector(
                        rows, shape == INTS ? widen(readInts(in, rows)) : readLongs(in, rows), nulls, min, max);
            }
        };
    }

    private static long[] widen(int[] narrow) {
        long[] values = new long[narrow.length];
        for (int row = 0; row < narrow.length; row++) {
            values[row] = narrow[row];
        }
        return values;
    }

    private static int[] readInts(ByteBuffer in, int count) {
        int[] values = new int[count];
        take(in, 4 * count).asIntBuffer().get(values);
        return values;
    }

    private static long[] readLongs(ByteBuffer in, int count) {
        long[] values = new long[count];
        take(in, 8 * count).asLongBuffer().get(values);
        return values;
    }

    /** The next bytes as a buffer of their own. */
    private static ByteBuffer take(ByteBuffer buffer, int bytes) {
        ByteBuffer slice = buffer.slice(buffer.position(), bytes).order(ORDER);
        buffer.position(buffer.position() + bytes);
        return slice;
    }
}
