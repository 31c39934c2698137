package dev.firn.engine.execute;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.NarrowValues;
import dev.firn.columnar.vector.Vector;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random values from small and large ranges, and batches of them in every kind of vector. */
public final class RandomRows {
    private static final double[] ODD_REALS = {Double.NaN, 0.0, -0.0, Double.NEGATIVE_INFINITY, 1e300};

    private RandomRows() {}

    /** A column's distribution: how many values it has, how far apart they lie, and how often it is NULL. */
    public static Supplier<Value> column(Lane lane, Random random) {
        int distinct = List.of(2, 30, 3000).get(random.nextInt(3));
        int spread = List.of(0, 0, 0, 12, 40, 52, 63, 90).get(random.nextInt(8));
        double nullShare = List.of(0.0, 0.0, 0.2).get(random.nextInt(3));
        return () -> {
            int pick = random.nextInt(distinct) - distinct / 4;
            if (random.nextDouble() < nullShare) {
                return null;
            }
            return switch (lane) {
                case INTEGER -> Int128.of(BigInteger.valueOf(pick).shiftLeft(spread));
                case REAL ->
                    new Real(spread > 40 && pick >= 0 && pick < ODD_REALS.length ? ODD_REALS[pick] : pick / 4.0);
                case BYTES -> Bytes.of(pick == 0 ? "" : spread > 40 ? "é" + pick : Integer.toString(pick));
            };
        };
    }

    public static List<List<Value>> rows(List<Supplier<Value>> columns, int count) {
        return Stream.generate(() -> columns.stream().map(Supplier::get).toList())
                .limit(count)
                .toList();
    }

    public static List<Batch> batches(List<Lane> lanes, List<List<Value>> rows, Random random) {
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < rows.size(); ) {
            int to = Math.min(rows.size(), from + 1 + random.nextInt(random.nextBoolean() ? 50 : Batch.MAX_ROWS));
            BatchBuffer buffer = new BatchBuffer(lanes);
            rows.subList(from, to).forEach(buffer::appendRow);
            batches.add(new Batch(
                    to - from,
                    buffer.view().columns().stream()
                            .map(vector -> random.nextBoolean() ? stored(vector, random) : vector)
                            .toList()));
            from = to;
        }
        return batches;
    }

    /** As a scan would give it. */
    private static Vector stored(Vector vector, Random random) {
        if (vector instanceof LongVector longs && Long.compareUnsigned(longs.max() - longs.min(), 1 << 15) < 0) {
            int step = random.nextBoolean() ? 1 : -1;
            long base = step > 0 ? longs.min() : longs.max();
            short[] offsets = new short[longs.size()];
            for (int row = 0; row < offsets.length; row++) {
                offsets[row] = (short) ((longs.values()[row] - base) * step);
            }
            return new LongVector(
                    offsets.length,
                    new NarrowValues(offsets, base, step),
                    new long[offsets.length],
                    longs.nulls(),
                    longs.min(),
                    longs.max());
        }
        return vector instanceof BytesVector flat ? coded(flat) : vector;
    }

    /** With an entry that no row uses, and that is not a number. */
    private static Vector coded(BytesVector flat) {
        BytesBuffer entries = new BytesBuffer();
        entries.appendBytes(Bytes.of("unused"));
        Map<Bytes, Integer> known = new HashMap<>();
        int[] codes = new int[flat.size()];
        for (int row = 0; row < flat.size(); row++) {
            codes[row] = flat.isNull(row)
                    ? -7
                    : known.computeIfAbsent(flat.valueAt(row), value -> {
                        entries.appendBytes(value);
                        return entries.size() - 1;
                    });
        }
        return new DictionaryVector(flat.size(), codes, flat.nulls(), (BytesVector) entries.view());
    }

    public static List<Value> row(Batch batch, int row) {
        return batch.columns().stream()
                .map(column -> column.get(row) instanceof Bytes bytes ? bytes.copy() : column.get(row))
                .toList();
    }
}
