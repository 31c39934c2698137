package dev.firn.engine.compile;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import java.util.Arrays;
import java.util.List;

/** Evaluates several expressions over batches, for one worker. A result is valid until the next call. */
public final class Projector {
    private final Evaluator[] evaluators;

    public Projector(List<Expr.Column> input, List<? extends Expr> expressions) {
        this(new Layout(input), expressions);
    }

    Projector(Layout layout, List<? extends Expr> expressions) {
        evaluators =
                expressions.stream().map(expr -> new Evaluator(layout, expr)).toArray(Evaluator[]::new);
    }

    public Batch apply(Batch batch) {
        Vector[] columns = new Vector[evaluators.length];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = evaluators[index].evaluate(batch);
        }
        return new Batch(batch.size(), Arrays.asList(columns));
    }
}
