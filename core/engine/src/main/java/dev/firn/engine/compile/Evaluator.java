package dev.firn.engine.compile;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import java.util.List;
import java.util.function.Function;

/** Evaluates one expression over batches, for one worker. A result is valid until the next call. */
public final class Evaluator {
    private final Function<Batch, Vector> strategy;

    public Evaluator(Layout layout, Expr expr) {
        this(strategy(layout, expr));
    }

    private Evaluator(Function<Batch, Vector> strategy) {
        this.strategy = strategy;
    }

    static Evaluator withoutShortcuts(Layout layout, Expr expr) {
        return new Evaluator(
                StagedEvaluation.fitsOneLoop(expr)
                        ? oneLoop(layout, expr, false)
                        : new StagedEvaluation(layout, expr)::evaluate);
    }

    public Vector evaluate(Batch batch) {
        return strategy.apply(batch);
    }

    private static Function<Batch, Vector> strategy(Layout layout, Expr expr) {
        if (expr instanceof Column column) {
            int position = layout.position(column.id());
            return batch -> batch.column(position);
        } else if (expr instanceof Expr.Retype retype) {
            return strategy(layout, retype.operand());
        } else if (expr instanceof Expr.Literal literal) {
            return new RepeatedValue(literal)::evaluate;
        } else if (expr instanceof Expr.Case choice && LabelChoice.suits(choice)) {
            return new LabelChoice(layout, choice)::evaluate;
        } else if (!StagedEvaluation.fitsOneLoop(expr)) {
            return staged(layout, expr);
        }
        return oneLoop(layout, expr, true);
    }

    private static Function<Batch, Vector> staged(Layout layout, Expr expr) {
        StagedEvaluation stages = new StagedEvaluation(layout, expr);
        Shortcut shortcut = Shortcut.of(expr, layout);
        return batch -> {
            Vector lookedUp = shortcut == null ? null : shortcut.evaluate(batch);
            return lookedUp != null ? lookedUp : stages.evaluate(batch);
        };
    }

    private static Function<Batch, Vector> oneLoop(Layout layout, Expr expr, boolean useShortcuts) {
        VectorOutput output = new VectorOutput(expr.type());
        FusedLoop loop = new FusedLoop(layout, List.of(expr), output, useShortcuts);
        return batch -> {
            Vector lookedUp = loop.runOrLookUp(batch);
            return lookedUp != null ? lookedUp : output.result(batch.size());
        };
    }
}
