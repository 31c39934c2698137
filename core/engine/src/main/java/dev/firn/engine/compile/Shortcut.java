package dev.firn.engine.compile;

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
 * Evaluates an expression of one column once for each value that the column can have, and then only looks rows up.
 * Those values are a dictionary's entries, or the integers of a small range, such as the days of some years.
 */
final class Shortcut {
    /** Values are evaluated ahead once there are at most this many for each row seen, which bounds the waste. */
    private static final int VALUES_PER_ROW = 4;

    private static final int MAX_RANGE = 1 << 16;

    private final Expr expr;
    private final Column column;
    private final VectorBuffer results;
    private @Nullable Evaluator overValues;
    private int[] indexes = {};

    private @Nullable BytesVector dictionary;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;
    private long rowsSeen;
    private boolean failed;
    /** The result for each value, and last the one for NULL. */
    private @Nullable Vector table;

    Shortcut(Expr expr, Column column) {
        this.expr = expr;
        this.column = column;
        this.results = VectorBuffer.of(expr.type().lane());
    }

    /** Whether looking up can be quicker than computing: it is for text and calendars, and not for arithmetic. */
    static boolean suits(Expr expr, Column column) {
        return switch (column.type().lane()) {
            case BYTES -> true;
            case REAL -> false;
            case INTEGER ->
                expr instanceof Expr.Call
                        && (column.type().kind() == TypeKind.DATE || expr.type().lane() == Lane.BYTES);
        };
    }

    Column column() {
        return column;
    }

    @SuppressWarnings("ReferenceEquality") // It is asked for every batch, and trees compare slowly.
    boolean covers(Expr whole) {
        return expr == whole;
    }

    /** The expression's values, or null when it has to be evaluated row by row. */
    @Nullable
    Vector evaluate(Vector input) {
        int values = countValues(input);
        rowsSeen += input.size();
        if (values > 0 && table == null && !failed && rowsSeen * VALUES_PER_ROW >= values) {
            table = tabulate(dictionary != null ? dictionary : range(values));
            failed = table == null;
        }
        if (values == 0 || table == null) {
            return null;
        }
        results.clear();
        results.gather(table, tableIndexes(input, values), 0, input.size());
        return results.view();
    }

    /** Follows the input to another dictionary or a wider range. Gives 0 if it has neither. */
    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    private int countValues(Vector input) {
        if (input instanceof DictionaryVector coded) {
            if (coded.dictionary() != dictionary) {
                dictionary = coded.dictionary();
                forget();
            }
            return coded.dictionary().size();
        } else if (input instanceof LongVector longs) {
            if (longs.min() < min || longs.max() > max) {
                min = Math.min(min, longs.min());
                max = Math.max(max, longs.max());
                forget();
            }
            return Long.compareUnsigned(max - min, MAX_RANGE) < 0 ? (int) (max - min) + 1 : 0;
        }
        return 0;
    }

    private void forget() {
        rowsSeen = 0;
        failed = false;
        table = null;
    }

    private Vector range(int values) {
        return new LongVector(values, LongStream.rangeClosed(min, max).toArray(), null, min, max);
    }

    private int[] tableIndexes(Vector input, int indexOfNull) {
        boolean[] nulls = input.nulls();
        if (input instanceof DictionaryVector coded && nulls == null) {
            return coded.codes();
        }
        indexes = indexes.length < input.size() ? new int[Math.max(input.size(), Batch.MAX_ROWS)] : indexes;
        if (input instanceof LongVector longs) {
            long[] values = longs.values();
            for (int row = 0; row < input.size(); row++) {
                indexes[row] = (int) (values[row] - min);
            }
        } else {
            System.arraycopy(((DictionaryVector) input).codes(), 0, indexes, 0, input.size());
        }
        for (int row = 0; nulls != null && row < input.size(); row++) {
            indexes[row] = nulls[row] ? indexOfNull : indexes[row];
        }
        return indexes;
    }

    private @Nullable Vector tabulate(Vector values) {
        if (overValues == null) {
            overValues = Evaluator.withoutShortcuts(new Layout(List.of(column)), expr);
        }
        VectorBuffer built = VectorBuffer.of(expr.type().lane());
        try {
            built.append(overValues.evaluate(new Batch(values.size(), List.of(values))), 0, values.size());
            built.append(Interpreter.evaluate(expr, _ -> null));
        } catch (FirnException _) {
            // No live row need have the value that failed.
            return null;
        }
        return built.view() instanceof BytesVector flat ? DictionaryVector.of(flat) : built.view();
    }
}
