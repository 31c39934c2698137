package dev.firn.engine.compile;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.routine.Routine;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
    private static final int MIN_BRANCHES = 3;
    private static final String TO_DATE = Routine.id(Timestamps.class, "toDate");

    private final Expr expr;
    private final List<Expr> sources;
    private final Projector sourceValues;
    private final Grid grid;
    private final VectorBuffer results;
    private @Nullable Evaluator overValues;
    private long rowsSeen;
    private boolean failed;

    /** The result for each cell. */
    private @Nullable Vector table;

    private Shortcut(Expr expr, List<Expr> sources, Layout layout) {
        this.expr = expr;
        this.sources = sources;
        sourceValues = new Projector(layout, sources);
        grid = new Grid(sources.size());
        results = VectorBuffer.of(expr.type().lane());
    }

    /** Null where it would not help. */
    static @Nullable Shortcut of(Expr expr, Layout layout) {
        Set<Column> columns = Exprs.columns(expr);
        List<Expr> sources = sourcesOf(expr, columns);
        return columns.stream().allMatch(layout::contains) && suits(expr, sources) && !ExprTraits.isVolatile(expr)
                ? new Shortcut(expr, sources, layout)
                : null;
    }

    boolean hasSeveralSources() {
        return sources.size() > 1;
    }

    /** What the expression is a function of: the day of a timestamp if it reads nothing else, or else its columns. */
    private static List<Expr> sourcesOf(Expr expr, Set<Column> columns) {
        Set<Expr> leaves = new HashSet<>();
        if (columns.size() == 1 && columns.iterator().next().type().kind().isTimestamp()) {
            Exprs.children(expr).forEach(child -> addDaysAndColumns(child, columns, leaves));
        }
        return List.copyOf(leaves.size() == 1 ? leaves : columns);
    }

    private static void addDaysAndColumns(Expr expr, Set<Column> columns, Set<Expr> leaves) {
        boolean isDay = expr instanceof Expr.Call call
                && call.routine().equals(TO_DATE)
                && Exprs.columns(expr).equals(columns)
                && !ExprTraits.canFail(expr);
        if (isDay || (expr instanceof Column column && columns.contains(column))) {
            leaves.add(expr);
        } else {
            Exprs.children(expr).forEach(child -> addDaysAndColumns(child, columns, leaves));
        }
    }

    /** Whether looking up can be quicker than computing: it is for text, calendars and long CASEs, and not for arithmetic. */
    private static boolean suits(Expr expr, List<Expr> sources) {
        if (sources.size() != 1) {
            return sources.size() <= MAX_COLUMNS
                    && sources.stream().allMatch(source -> source.type().lane() == Lane.BYTES)
                    && Exprs.anyNode(
                            expr,
                            node -> node instanceof Expr.Call
                                    && Exprs.columns(node).size() > 1);
        }
        DataType type = sources.getFirst().type();
        return switch (type.lane()) {
            case BYTES -> true;
            case REAL -> false;
            case INTEGER ->
                expr instanceof Expr.Case choice
                        ? choice.branches().size() >= MIN_BRANCHES
                        : expr instanceof Expr.Call
                                && (type.kind() == TypeKind.DATE || expr.type().lane() == Lane.BYTES);
        };
    }

    @SuppressWarnings("ReferenceEquality") // It is asked for every batch, and trees compare slowly.
    boolean covers(Expr whole) {
        return expr == whole;
    }

    /** The expression's values, or null when it has to be evaluated row by row. */
    @Nullable
    Vector evaluate(Batch batch) {
        Batch input = sourceValues.apply(batch);
        if (!Grid.suits(input)) {
            return null;
        } else if (!grid.covers(input)) {
            grid.extendTo(input);
            rowsSeen = 0;
            failed = grid.cellCount() > MAX_CELLS && (sources.size() > 1 || input.column(0) instanceof LongVector);
            table = null;
        }
        rowsSeen += input.size();
        if (table == null && !failed && grid.cellCount() > 0 && rowsSeen * VALUES_PER_ROW >= grid.cellCount()) {
            Tabulation tabulation = sources.size() == 1 && input.column(0) instanceof DictionaryVector coded
                    ? Tabulation.shared(expr.type().lane(), grid.cellCount(), expr, coded.dictionary())
                    : Tabulation.alone(expr.type().lane(), grid.cellCount());
            table = tabulation.complete(cells -> overValues().evaluate(grid.valuesAt(cells, cells.length)));
            failed = table == null;
        }
        if (table == null) {
            return null;
        }
        results.clear();
        results.gather(table, grid.locate(input), 0, input.size());
        return results.view();
    }

    private Evaluator overValues() {
        if (overValues == null) {
            List<Column> columns = sources.stream()
                    .map(source ->
                            new Column(Exprs.columns(source).iterator().next().id(), source.type()))
                    .toList();
            overValues = Evaluator.withoutShortcuts(new Layout(columns), reading(columns, expr));
        }
        return overValues;
    }

    private Expr reading(List<Column> columns, Expr part) {
        int place = sources.indexOf(part);
        return place >= 0 ? ofEntry(columns.get(place)) : Exprs.mapChildren(part, child -> reading(columns, child));
    }

    /** A dictionary may have an empty entry in the place of a NULL row, and no bytes are no variant. */
    private static Expr ofEntry(Column column) {
        Expr isEmpty = new Expr.Compare(Comparison.EQUAL, column, new Expr.Literal(Bytes.EMPTY, column.type()));
        return column.type().kind().isSemiStructured()
                ? new Expr.Case(
                        List.of(new Expr.When(isEmpty, new Expr.Literal(null, column.type()))), column, column.type())
                : column;
    }
}
