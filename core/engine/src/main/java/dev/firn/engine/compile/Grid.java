package dev.firn.engine.compile;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Numbers the combinations of some columns' values as cells, where each column is an {@link Axis}. */
public final class Grid {
    private final List<Axis> axes;
    private int[] cellOfRow = {};

    public Grid(int columns) {
        axes = Stream.generate(Axis::new).limit(columns).toList();
    }

    /** The other methods take only such rows. */
    public static boolean suits(Batch rows) {
        for (Vector column : rows.columns()) {
            if (!(column instanceof DictionaryVector || column instanceof LongVector)) {
                return false;
            }
        }
        return true;
    }

    public boolean covers(Batch rows) {
        for (int column = 0; column < axes.size(); column++) {
            if (!axes.get(column).covers(rows.column(column))) {
                return false;
            }
        }
        return true;
    }

    /** Cells then have other numbers. */
    public void extendTo(Batch rows) {
        for (int column = 0; column < axes.size(); column++) {
            if (!axes.get(column).covers(rows.column(column))) {
                axes.get(column).extendTo(rows.column(column));
            }
        }
    }

    /** It stops counting at the greatest int. */
    public int cellCount() {
        long count = 1;
        for (Axis axis : axes) {
            count = Math.min(Integer.MAX_VALUE, count * axis.length());
        }
        return (int) count;
    }

    /** Each row's cell, valid until the next call. */
    public int[] locate(Batch rows) {
        if (axes.size() == 1 && rows.column(0) instanceof DictionaryVector only && only.nulls() == null) {
            return only.codes();
        }
        cellOfRow = cellOfRow.length <= rows.size() ? new int[Math.max(rows.size(), Batch.MAX_ROWS) + 1] : cellOfRow;
        for (int column = 0; column < axes.size(); column++) {
            axes.get(column).addPlaces(rows.column(column), cellOfRow, column == 0);
        }
        return cellOfRow;
    }

    /** The values of the first {@code count} cells listed. */
    public Batch valuesAt(int[] cells, int count) {
        List<Vector> columns = new ArrayList<>();
        int stride = cellCount();
        for (Axis axis : axes) {
            int length = axis.length();
            stride /= length;
            int[] places = new int[count];
            for (int row = 0; row < count; row++) {
                places[row] = axes.size() == 1 ? cells[row] : cells[row] / stride % length;
            }
            columns.add(axis.valuesAt(places));
        }
        return new Batch(count, columns);
    }
}
