package dev.firn.engine.sort;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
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
