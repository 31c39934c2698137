package dev.firn.engine.compile;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.interpret.Interpreter;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evaluates an expression of one text column once per dictionary entry, and then only looks rows up. */
final class DictionaryShortcut {
    /** An entry is evaluated ahead once this many times fewer rows have been seen, which bounds the waste. */
    private static final int ENTRIES_PER_ROW = 4;

    private final Expr expr;
    private final Expr.Column column;
    private final VectorBuffer results;
    private @Nullable Evaluator overEntries;
    private int[] indexes = {};

    private @Nullable BytesVector dictionary;
    private long rowsSeen;
    private boolean failed;
    /** The result for each entry, and last the one for NULL. */
    private @Nullable Vector table;

    DictionaryShortcut(Expr expr, Expr.Column column) {
        this.expr = expr;
        this.column = column;
        this.results = VectorBuffer.of(expr.type().lane());
    }

    Expr.Column column() {
        return column;
    }

    @SuppressWarnings("ReferenceEquality") // It is asked for every batch, and trees compare slowly.
    boolean covers(Expr whole) {
        return expr == whole;
    }

    /** The expression's values, or null when it has to be evaluated row by row. */
    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    @Nullable
    Vector evaluate(Vector input) {
        if (!(input instanceof DictionaryVector coded)) {
            return null;
        }
        if (coded.dictionary() != dictionary) {
            dictionary = coded.dictionary();
            rowsSeen = 0;
            failed = false;
            table = null;
        }
        rowsSeen += coded.size();
        if (table == null
                && !failed
                && rowsSeen * ENTRIES_PER_ROW >= coded.dictionary().size()) {
            table = tabulate(coded.dictionary());
            failed = table == null;
        }
        if (table == null) {
            return null;
        }
        results.clear();
        results.gather(table, tableIndexes(coded), 0, coded.size());
        return results.view();
    }

    private int[] tableIndexes(DictionaryVector coded) {
        boolean[] nulls = coded.nulls();
        if (nulls == null) {
            return coded.codes();
        }
        if (indexes.length < coded.size()) {
            indexes = new int[Math.max(coded.size(), Batch.MAX_ROWS)];
        }
        for (int row = 0; row < coded.size(); row++) {
            indexes[row] = nulls[row] ? coded.dictionary().size() : coded.codes()[row];
        }
        return indexes;
    }

    private @Nullable Vector tabulate(BytesVector entries) {
        if (overEntries == null) {
            overEntries = new Evaluator(new Layout(List.of(column)), expr);
        }
        VectorBuffer built = VectorBuffer.of(expr.type().lane());
        try {
            built.append(overEntries.evaluate(new Batch(entries.size(), List.of(entries))), 0, entries.size());
            built.append(Interpreter.evaluate(expr, _ -> null));
        } catch (FirnException _) {
            // No live row need use the entry that failed.
            return null;
        }
        if (built.view() instanceof BytesVector(int size, byte[] data, int[] offsets, boolean[] nulls)) {
            return new DictionaryVector(
                    size, IntStream.range(0, size).toArray(), nulls, new BytesVector(size, data, offsets, null));
        }
        return built.view();
    }
}
