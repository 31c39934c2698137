package dev.firn.engine.join;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.compile.Evaluator;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.RuntimeFilter.OnColumn;
import dev.firn.engine.pipeline.Sources;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.sql.plan.Columns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a join's condition that orders a value of the build row against a value of the probe row.
 *
 * @param openEnd whose NULL makes it hold, as in {@code at < closed OR closed IS NULL}
 */
record Inequality(Expr build, Comparison operator, Expr probe, OpenEnd openEnd) {
    /** A side of the join, or none. */
    enum OpenEnd {
        NEITHER,
        BUILD,
        PROBE
    }

    static List<Inequality> within(Expr condition, Layout buildSide, Layout probeSide) {
        return ExprTraits.isVolatile(condition)
                ? List.of()
                : bothWays(condition)
                        .filter(each -> readsOnly(each.build, buildSide) && readsOnly(each.probe, probeSide))
                        .toList();
    }

    private static Stream<Inequality> bothWays(Expr condition) {
        return switch (condition) {
            case Expr.And(List<Expr> operands) -> operands.stream().flatMap(Inequality::bothWays);
            case Expr.Let(Expr.Column name, Expr value, Expr body) ->
                bothWays(Columns.substitute(body, Map.of(name.id(), value)));
            case Expr.Compare(Comparison operator, Expr left, Expr right)
            when operator != Comparison.EQUAL && operator != Comparison.NOT_EQUAL ->
                Stream.of(
                        new Inequality(left, operator, right, OpenEnd.NEITHER),
                        new Inequality(right, operator.mirrored(), left, OpenEnd.NEITHER));
            case Expr.Or(List<Expr> operands)
            when operands.size() == 2 ->
                operands.stream()
                        .flatMap(Inequality::bothWays)
                        .filter(each -> each.openEnd == OpenEnd.NEITHER)
                        .flatMap(each -> Stream.of(OpenEnd.BUILD, OpenEnd.PROBE)
                                .filter(end -> operands.contains(
                                        new Expr.IsNull(end == OpenEnd.BUILD ? each.build : each.probe)))
                                .map(end -> new Inequality(each.build, each.operator, each.probe, end)));
            default -> Stream.empty();
        };
    }

    private static boolean readsOnly(Expr expr, Layout side) {
        return Exprs.columns(expr).stream().allMatch(side::contains);
    }

    /** Whether a greater build value can only help it to hold. */
    boolean wantsGreater() {
        return operator.holds(1);
    }

    /** Null if the value fails on some row, which the join's condition may never ask about. */
    @Nullable
    Vector buildValues(JoinShape shape, Batch rows) {
        if (build instanceof Expr.Column column) {
            return rows.column(shape.build.position(column.id()));
        }
        Evaluator evaluator = new Evaluator(shape.build, build);
        VectorBuffer all = VectorBuffer.of(build.type().lane());
        all.reserve(rows.size());
        try {
            Sources.push(rows, 0, rows.size(), batch -> all.append(evaluator.evaluate(batch), 0, batch.size()));
        } catch (FirnException _) {
            return null;
        }
        return all.view();
    }

    /** Lets the other side's scan skip the partitions and blocks that lie beyond all of the build side's values. */
    Optional<OnColumn> filter(Supplier<@Nullable Vector> buildValues) {
        Set<Expr.Column> read = Exprs.columns(probe);
        return Optional.ofNullable(read.size() == 1 && openEnd == OpenEnd.NEITHER ? buildValues.get() : null)
                .map(values -> new OnColumn(read.iterator().next(), new Reach(this, new KeyBounds(values))));
    }

    private record Reach(Inequality inequality, KeyBounds values) implements RuntimeFilter {
        @Override
        public boolean mightMatch(Bounds ofColumn) {
            Bounds probed = new RangeAnalysis(_ -> ofColumn).bounds(inequality.probe);
            return values.pass(all -> probed.intersect(
                            inequality.wantsGreater()
                                    ? new Bounds(null, all.max(), all.mayHaveValue(), false)
                                    : new Bounds(all.min(), null, all.mayHaveValue(), false))
                    .mayHaveValue());
        }

        @Override
        public boolean filtersRows() {
            return false;
        }

        @Override
        public int select(Vector values, int[] rowsOut) {
            for (int row = 0; row < values.size(); row++) {
                rowsOut[row] = row;
            }
            return values.size();
        }
    }
}
