package dev.firn.engine.window;

import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.WindowFunction;

/** The functions that give the value of another row: LAG, LEAD, FIRST_VALUE, LAST_VALUE and NTH_VALUE. */
final class OtherRows {
    static final int NONE = -1;

    /** The rows that count, in order. */
    private final int[] counted;
    /** For each row, and just past the last, how many that count come before it. */
    private final int[] before;

    private OtherRows(Vector values, int size, boolean ignoreNulls) {
        counted = new int[size];
        before = new int[size + 1];
        for (int row = 0; row < size; row++) {
            counted[before[row]] = row;
            before[row + 1] = before[row] + (ignoreNulls && values.isNull(row) ? 0 : 1);
        }
    }

    static Vector shift(WindowFunction.Shift shift, SortedRows rows) {
        Vector values = rows.column(shift.value());
        int size = rows.size();
        OtherRows others = new OtherRows(values, size, shift.ignoreNulls());
        long offset = Math.clamp(shift.offset(), -size, size);
        Column otherwise = shift.otherwise();
        int[] sources = new int[size];
        rows.forEachPartition((from, to) -> {
            for (int row = from; row < to; row++) {
                int source = offset == 0
                        ? row
                        : offset > 0 ? others.find(row + 1, to, offset, false) : others.find(from, row, -offset, true);
                sources[row] = source == NONE && otherwise != null ? size + row : source;
            }
        });
        if (otherwise == null) {
            return gather(values, sources);
        }
        VectorBuffer both = VectorBuffer.of(values.lane());
        both.append(values, 0, size);
        both.append(rows.column(otherwise), 0, size);
        return gather(both.view(), sources);
    }

    static Vector nth(WindowFunction.NthValue nth, SortedRows rows) {
        Vector values = rows.column(nth.value());
        OtherRows others = new OtherRows(values, rows.size(), nth.ignoreNulls());
        Frames frames = new Frames(nth.frame(), rows);
        int[] sources = new int[rows.size()];
        for (int row = 0; row < sources.length; row++) {
            sources[row] = others.find(frames.starts[row], frames.ends[row], nth.position(), nth.fromLast());
        }
        return gather(values, sources);
    }

    /** The row at that position, counting from 1, among those of the range that count. */
    private int find(int from, int to, long position, boolean fromLast) {
        if (position > before[to] - before[from]) {
            return NONE;
        }
        return counted[(int) (fromLast ? before[to] - position : before[from] + position - 1)];
    }

    static Vector gather(Vector values, int[] sources) {
        VectorBuffer result = VectorBuffer.of(values.lane());
        result.gather(values, sources, 0, sources.length);
        return result.view();
    }
}
