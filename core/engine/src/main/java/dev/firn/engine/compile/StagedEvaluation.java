package dev.firn.engine.compile;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.ArrayLoop;
import dev.firn.functions.interpret.Interpreter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Evaluates an expression too large for one loop, which the JIT would refuse, or one with a lambda. Parts of it are
 * computed first, as columns, for every row. If a part fails, the interpreter decides whether a row really reaches that
 * error.
 */
public final class StagedEvaluation {
    private static final int MAX_NODES = 150;
    private static final int GROUP_SIZE = 16;
    /** Between the ids of dictionary shortcuts and those of Let names. */
    private static final int FIRST_STAGE_ID = Integer.MIN_VALUE / 2;

    private final Layout layout;
    private final Expr whole;
    private final List<Column> inputs;
    private final Map<Column, Expr> stages = new LinkedHashMap<>();
    private final List<Function<Batch, Vector>> steps = new ArrayList<>();

    StagedEvaluation(Layout layout, Expr whole) {
        this.layout = layout;
        this.whole = whole;
        inputs = List.copyOf(Exprs.columns(whole));
        stage(shrink(whole));
        Layout extended = new Layout(
                Stream.concat(inputs.stream(), stages.keySet().stream()).toList());
        for (Expr stage : stages.values()) {
            steps.add(step(extended, stage));
        }
    }

    private static Function<Batch, Vector> step(Layout layout, Expr stage) {
        if (stage instanceof Expr.Lambda lambda) {
            Projector arguments = new Projector(layout, lambda.arguments());
            ArrayLoop loop =
                    new ArrayLoop(lambda, new Evaluator(new Layout(lambda.parameters()), lambda.body())::evaluate);
            return batch -> loop.apply(arguments.apply(batch));
        }
        return fitsOneLoop(stage)
                ? new Evaluator(layout, stage)::evaluate
                : batch -> Interpreter.evaluate(stage, batch, layout::position);
    }

    public static boolean fitsOneLoop(Expr expr) {
        return size(expr) <= MAX_NODES;
    }

    public static int size(Expr expr) {
        int size = expr instanceof Expr.Lambda ? MAX_NODES + 1 : 1;
        for (Expr child : Exprs.children(expr)) {
            size += size(child);
        }
        return size;
    }

    Vector evaluate(Batch batch) {
        List<Vector> vectors =
                new ArrayList<>(Layout.pick(batch, layout.positions(inputs)).columns());
        try {
            for (Function<Batch, Vector> step : steps) {
                vectors.add(step.apply(new Batch(batch.size(), vectors)));
            }
            return vectors.getLast();
        } catch (FirnException e) {
            if (!e.code().isDataError()) {
                throw e;
            }
            return Interpreter.evaluate(whole, batch, layout::position);
        }
    }

    /** An equal expression that fits one loop, if staging its parts can bring that about. */
    private Expr shrink(Expr expr) {
        if (expr instanceof Expr.Let(Column name, Expr value, Expr body) && !fitsOneLoop(expr)) {
            return shrink(substitute(body, name, stage(shrink(value))));
        }
        Expr smaller = expr instanceof Expr.Let ? expr : Exprs.mapChildren(regroup(expr), this::shrink);
        return fitsOneLoop(smaller) ? smaller : Exprs.mapChildren(smaller, this::stageUnlessLeaf);
    }

    private static Expr substitute(Expr expr, Column name, Column replacement) {
        if (expr instanceof Expr.Let(Column inner, Expr value, Expr body) && inner.id() == name.id()) {
            return new Expr.Let(inner, substitute(value, name, replacement), body);
        }
        return expr instanceof Column column && column.id() == name.id()
                ? replacement
                : Exprs.mapChildren(expr, child -> substitute(child, name, replacement));
    }

    private Expr stageUnlessLeaf(Expr expr) {
        return expr instanceof Column || expr instanceof Expr.Literal ? expr : stage(expr);
    }

    private Column stage(Expr expr) {
        Column column = new Column(FIRST_STAGE_ID + stages.size(), expr.type());
        stages.put(column, expr);
        return column;
    }

    /** Nests a long list of operands into short ones. */
    private static Expr regroup(Expr expr) {
        if (expr instanceof Expr.Case(List<Expr.When> branches, Expr otherwise, DataType type)
                && branches.size() > GROUP_SIZE) {
            Expr rest = new Expr.Case(branches.subList(GROUP_SIZE, branches.size()), otherwise, type);
            return new Expr.Case(branches.subList(0, GROUP_SIZE), rest, type);
        }
        List<Expr> operands = Exprs.children(expr);
        if (operands.size() <= GROUP_SIZE
                || !(expr instanceof Expr.And || expr instanceof Expr.Or || expr instanceof Expr.Coalesce)) {
            return expr;
        }
        List<Expr> groups = new ArrayList<>();
        for (int from = 0; from < operands.size(); from += GROUP_SIZE) {
            groups.add(Exprs.withChildren(expr, operands.subList(from, Math.min(operands.size(), from + GROUP_SIZE))));
        }
        return regroup(Exprs.withChildren(expr, groups));
    }
}
