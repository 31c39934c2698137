package dev.firn.engine.compile;

import dev.firn.functions.expression.Exprs;
import dev.firn.columnar.type.DataType;
import java.util.stream.IntStream;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.interpret.Interpreter;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression once for each combination of values that its columns can have, and then only looks rows up.
 * Those values are a dictionary's entries, or the integers of a small range, such as the days of some years.
 */
final class Shortcut {
    /** Values are evaluated ahead once there are at most this many for each row seen, which bounds the waste. */
    private static final int VALUES_PER_ROW = 4;

    /** But for one dictionary, all of whose entries are likely to be used. */
    private static final int MAX_CELLS = 1 << 16;

    private static final int MAX_COLUMNS = 5;

    /** How many of a loop's next shortcuts are for parts of this one's expression. */
    int inner;

    private final Expr expr;
    private final List<Column> columns;
    private final int[] positions;
    private final Grid grid;
    private final VectorBuffer results;
    private @Nullable Evaluator overValues;
    private long rowsSeen;
    private boolean failed;

    /** The result for each cell. */
    private @Nullable Vector table;

    Shortcut(Expr expr, List<Column> columns, Layout layout) {
        this.expr = expr;
        this.columns = columns;
        positions = layout.positions(columns);
        grid = new Grid(columns.size());
        results = VectorBuffer.of(expr.type().lane());
    }

    /** Whether looking up can be quicker than computing: it is for text and calendars, and not for arithmetic. */
    static boolean suits(Expr expr, List<Column> columns) {
        if (columns.size() != 1) {
            return columns.size() <= MAX_COLUMNS
                    && columns.stream().allMatch(column -> column.type().lane() == Lane.BYTES)
                    && Exprs.anyNode(expr, node -> node instanceof Expr.Call && Exprs.columns(node).size() > 1);
        }
        DataType type = columns.getFirst().type();
        return switch (type.lane()) {
            case BYTES -> true;
            case REAL -> false;
            case INTEGER -> expr instanceof Expr.Call && (type.kind() == TypeKind.DATE || expr.type().lane() == Lane.BYTES);
        };
    }

    @SuppressWarnings("ReferenceEquality") // It is asked for every batch, and trees compare slowly.
    boolean covers(Expr whole) {
        return expr == whole;
    }

    /** The expression's values, or null when it has to be evaluated row by row. */
    @Nullable
    Vector evaluate(Batch batch) {
        Batch input = Layout.pick(batch, positions);
        if (!Grid.suits(input)) {
            return null;
        } else if (!grid.covers(input)) {
            grid.extendTo(input);
            rowsSeen = 0;
            failed = grid.cellCount() > MAX_CELLS && (positions.length > 1 || input.column(0) instanceof LongVector);
            table = null;
        }
        rowsSeen += input.size();
        if (table == null && !failed && grid.cellCount() > 0 && rowsSeen * VALUES_PER_ROW >= grid.cellCount()) {
            table = tabulate();
            failed = table == null;
        }
        if (table == null) {
            return null;
        }
        results.clear();
        results.gather(table, grid.locate(input), 0, input.size());
        return results.view();
    }

    private @Nullable Vector tabulate() {
        if (overValues == null) {
            overValues = Evaluator.withoutShortcuts(new Layout(columns), expr);
        }
        VectorBuffer built = VectorBuffer.of(expr.type().lane());
        built.reserve(grid.cellCount());
        try {
            for (int from = 0; from < grid.cellCount(); from += Batch.MAX_ROWS) {
                int[] cells = IntStream.range(from, Math.min(grid.cellCount(), from + Batch.MAX_ROWS)).toArray();
                built.append(overValues.evaluate(grid.valuesAt(cells, cells.length)), 0, cells.length);
            }
        } catch (FirnException _) {
            // No live row need have the values that failed.
            return null;
        }
        return built.view() instanceof BytesVector flat ? DictionaryVector.of(flat) : built.view();
    }
}
