package dev.firn.engine.load;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.compile.Evaluator;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.ScalarText;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.routine.Routine;
import dev.firn.functions.string.Substrings;
import java.util.ArrayList;
import java.util.List;

/** Evaluates expressions over a batch. A value that fails rejects its row, and no other. */
public final class Conversion {
    private static final String LIMIT = Routine.id(ScalarText.class, "limit");

    private final Layout layout;
    private final List<Expr> values;
    private final List<Evaluator> evaluators;
    private final List<TargetColumn> outputs;

    public Conversion(LoadRequest.Transform transform, boolean truncates) {
        layout = new Layout(transform.inputs());
        values = truncates
                ? transform.values().stream().map(Conversion::truncating).toList()
                : transform.values();
        evaluators = values.stream().map(value -> new Evaluator(layout, value)).toList();
        outputs = transform.outputs();
    }

    private static Expr truncating(Expr value) {
        return value instanceof Expr.Call call && call.routine().equals(LIMIT)
                ? Calls.call(Substrings.class, "left", call.type(), call.arguments())
                : value;
    }

    public List<Vector> apply(Batch batch, RowOutput out) {
        List<Vector> vectors = new ArrayList<>();
        for (int column = 0; column < values.size(); column++) {
            Vector vector;
            try {
                vector = evaluators.get(column).evaluate(batch);
            } catch (FirnException e) {
                vector = rowByRow(batch, column, out);
            }
            for (int row = 0; !outputs.get(column).nullable() && vector.nulls() != null && row < batch.size(); row++) {
                if (vector.isNull(row)) {
                    reject(row, column, TargetColumn.nullRefused(), out);
                }
            }
            vectors.add(vector);
        }
        return vectors;
    }

    private Vector rowByRow(Batch batch, int column, RowOutput out) {
        VectorBuffer results = VectorBuffer.of(values.get(column).type().lane());
        for (int row = 0; row < batch.size(); row++) {
            int current = row;
            try {
                results.append(Interpreter.evaluate(
                        values.get(column),
                        id -> batch.column(layout.position(id)).get(current)));
            } catch (FirnException e) {
                reject(row, column, e, out);
                results.appendNull();
            }
        }
        return results.view();
    }

    private void reject(int row, int column, FirnException failure, RowOutput out) {
        out.reject(row, RowOutput.NO_FIELD, outputs.get(column).label(column), failure, "");
    }
}
