package dev.firn.engine.sort;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan.SortKey;
import java.util.List;
import java.util.stream.Stream;

/** An order of rows, given by keys that name columns by their position. */
public record RowOrder(List<Key> keys) {
    /** One column of the order. */
    public record Key(int position, boolean descending, boolean nullsFirst) {
        public int compare(Vector left, int leftRow, Vector right, int rightRow) {
            boolean leftNull = left.isNull(leftRow);
            boolean rightNull = right.isNull(rightRow);
            if (leftNull || rightNull) {
                return nullsFirst ? Boolean.compare(rightNull, leftNull) : Boolean.compare(leftNull, rightNull);
            }
            int order = compareValues(left, leftRow, right, rightRow);
            return descending ? -order : order;
        }

        /** Sets the flag of each row whose value differs from the one before. */
        public void markChanges(Batch batch, boolean[] starts) {
            Vector vector = batch.column(position);
            if (vector instanceof LongVector longs) {
                long[] values = longs.values();
                boolean[] nulls = longs.nulls();
                for (int row = 1; row < batch.size(); row++) {
                    boolean differs = values[row] != values[row - 1];
                    if (nulls != null && (nulls[row] || nulls[row - 1])) {
                        differs = nulls[row] != nulls[row - 1];
                    }
                    starts[row] |= differs;
                }
                return;
            }
            if (vector instanceof BytesVector text && text.nulls() == null) {
                int[] offsets = text.offsets();
                for (int row = 1; row < batch.size(); row++) {
                    starts[row] = starts[row]
                            || !ByteSearch.same(
                                    text.data(),
                                    offsets[row - 1],
                                    offsets[row],
                                    text.data(),
                                    offsets[row],
                                    offsets[row + 1]);
                }
                return;
            }
            int[] codes = vector.nulls() == null ? DictionaryVector.codesOf(vector) : null;
            for (int row = 1; row < batch.size(); row++) {
                boolean sameCode = codes != null && codes[row] == codes[row - 1];
                starts[row] = starts[row] || (!sameCode && compare(vector, row - 1, vector, row) != 0);
            }
        }
    }

    public static RowOrder of(List<Column> columns, List<SortKey> keys) {
        Layout layout = new Layout(columns);
        return new RowOrder(keys.stream()
                .map(key -> new Key(layout.position(key.column().id()), key.descending(), key.nullsFirst()))
                .toList());
    }

    /** Compares two values that are not NULL. */
    public static int compareValues(Vector left, int leftRow, Vector right, int rightRow) {
        if (left instanceof LongVector first && right instanceof LongVector second) {
            return Long.compare(first.values()[leftRow], second.values()[rightRow]);
        } else if (left instanceof RealVector first && right instanceof RealVector second) {
            return Real.compare(first.values()[leftRow], second.values()[rightRow]);
        } else if (left instanceof BytesVector first && right instanceof BytesVector second) {
            return Bytes.compare(first.valueAt(leftRow), second.valueAt(rightRow));
        }
        return left.valueAt(leftRow).compareTo(right.valueAt(rightRow));
    }

    public int compare(Batch left, int leftRow, Batch right, int rightRow) {
        for (Key key : keys) {
            int order = key.compare(left.column(key.position), leftRow, right.column(key.position), rightRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** With one more key before the others. */
    public RowOrder ledBy(Key first) {
        return new RowOrder(Stream.concat(Stream.of(first), keys.stream()).toList());
    }

    RowOrder prefix(int length) {
        return new RowOrder(keys.subList(0, length));
    }
}
