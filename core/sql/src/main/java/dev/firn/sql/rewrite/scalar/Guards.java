package dev.firn.sql.rewrite.scalar;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Call;
import dev.firn.functions.expression.Expr.Coalesce;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.Try;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Invoker;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.Routine;
import dev.firn.sql.statistics.PlanStatistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells which expressions may run on rows that a condition written before them would have kept away. */
public final class Guards {
    /** It would take a trillion rows of these to pass 38 digits. */
    private static final int SAFELY_SUMMED_DIGITS = 26;

    private final PlanStatistics statistics;

    public Guards(PlanStatistics statistics) {
        this.statistics = statistics;
    }

    /** Whether it could fail on some row of the tables that it reads. */
    public boolean needsGuard(Expr expr) {
        return Exprs.anyNode(
                expr,
                node -> node instanceof Expr.Lambda
                        || (node instanceof Call call && mayFail(call))
                        || (node instanceof Expr.Aggregate total && mayFail(total)));
    }

    /** A list may grow too long, and a sum too large. */
    private boolean mayFail(Expr.Aggregate call) {
        if (!Aggregates.isSum(call) || call.type().lane() != Lane.INTEGER) {
            return call.type().lane() == Lane.BYTES && !Aggregates.isMin(call) && !Aggregates.isMax(call);
        }
        Expr value = call.arguments().getFirst();
        return value.type().precision() > SAFELY_SUMMED_DIGITS
                && !new RangeAnalysis(statistics::bounds).bounds(value).fitsLong();
    }

    /** A function that keeps order, and works at both ends of its arguments' ranges, works in between. */
    private boolean mayFail(Call call) {
        Routine routine = Routine.named(call.routine());
        if (routine.neverFails()) {
            return false;
        }
        Monotonic monotonic = routine.annotation(Monotonic.class);
        if (monotonic == null) {
            return true;
        }
        List<@Nullable Value> lowest = new ArrayList<>();
        List<@Nullable Value> highest = new ArrayList<>();
        RangeAnalysis ranges = new RangeAnalysis(statistics::bounds);
        for (Expr argument : call.arguments()) {
            int position = lowest.size();
            Bounds bounds = ranges.bounds(argument);
            boolean ordered = argument.type().lane() == Lane.INTEGER
                    && Arrays.stream(monotonic.value()).anyMatch(allowed -> allowed == position);
            if (!(ordered || argument instanceof Literal) || bounds.min() == null || bounds.max() == null) {
                return true;
            }
            lowest.add(bounds.min());
            highest.add(bounds.max());
        }
        return failsAtACorner(routine, lowest, highest, 0);
    }

    private static boolean failsAtACorner(
            Routine routine, List<@Nullable Value> corner, List<@Nullable Value> highest, int position) {
        if (position == corner.size()) {
            try {
                Invoker.call(routine, corner);
                return false;
            } catch (FirnException | ArithmeticException _) {
                return true;
            }
        }
        List<@Nullable Value> opposite = new ArrayList<>(corner);
        opposite.set(position, highest.get(position));
        return failsAtACorner(routine, corner, highest, position + 1)
                || (!opposite.equals(corner) && failsAtACorner(routine, opposite, highest, position + 1));
    }

    /** Whether it may be computed below a join or a filter, where it meets rows that the query never asked about. */
    public boolean isMovable(Expr.Aggregate call) {
        return !needsGuard(call) && !ExprTraits.isVolatile(call);
    }

    /** A condition that cannot fail and that lets the doubtful rows through, for the real one to judge later. */
    public Expr lenient(Expr condition) {
        if (Exprs.anyNode(condition, Expr.Lambda.class::isInstance)) {
            return Expr.TRUE;
        }
        Expr attempted =
                Exprs.rewrite(condition, node -> node instanceof Call call && mayFail(call) ? new Try(call) : node);
        return new Coalesce(List.of(attempted, Expr.TRUE), DataType.BOOLEAN);
    }
}
