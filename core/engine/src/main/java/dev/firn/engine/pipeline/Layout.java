package dev.firn.engine.pipeline;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where each column of a plan lies in its batches. */
public final class Layout {
    private final List<Column> columns;
    private final Map<Integer, Integer> positions = new HashMap<>();

    public Layout(List<Column> columns) {
        this.columns = columns;
        for (int position = 0; position < columns.size(); position++) {
            positions.putIfAbsent(columns.get(position).id(), position);
        }
    }

    public static List<Lane> lanes(List<? extends Expr> columns) {
        return columns.stream().map(column -> column.type().lane()).toList();
    }

    public List<Column> columns() {
        return columns;
    }

    public boolean contains(Column column) {
        return positions.containsKey(column.id());
    }

    public int position(int columnId) {
        Integer position = positions.get(columnId);
        if (position == null) {
            throw new IllegalArgumentException("Column " + columnId + " is not among " + columns);
        }
        return position;
    }

    public int[] positions(List<Column> wanted) {
        return wanted.stream().mapToInt(column -> position(column.id())).toArray();
    }

    /** Some of a batch's columns, without copying them. */
    public static Batch pick(Batch batch, int[] positions) {
        Vector[] picked = new Vector[positions.length];
        for (int index = 0; index < picked.length; index++) {
            picked[index] = batch.column(positions[index]);
        }
        return new Batch(batch.size(), Arrays.asList(picked));
    }
}
