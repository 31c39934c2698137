package dev.firn.engine.window;

import dev.firn.functions.expression.Expr;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.WindowFunction;
import dev.firn.sql.plan.WindowFunction.Edge;
import dev.firn.sql.plan.WindowFunction.Frame;
import java.util.Optional;

/**
 * The rows around the current one that a window's calls need, beyond what they carry along as a rank or a running total.
 *
 * @param peers whether they also need the current row's later peers
 */
record Reach(long behind, long ahead, boolean peers) {
    private static final Reach NONE = new Reach(0, 0, false);

    /** Empty if a call may need any row of its partition. */
    static Optional<Reach> of(Window window) {
        Optional<Reach> all = Optional.of(NONE);
        for (Plan.WindowCall call : window.calls()) {
            all = all.flatMap(reach -> of(call.function()).map(reach::and));
        }
        return all;
    }

    private static Optional<Reach> of(WindowFunction function) {
        return switch (function) {
            case WindowFunction.Ranking ranking ->
                switch (ranking) {
                    case ROW_NUMBER, RANK, DENSE_RANK -> Optional.of(NONE);
                    case PERCENT_RANK, CUME_DIST -> Optional.empty();
                };
            case WindowFunction.Ntile _ -> Optional.empty();
            case WindowFunction.ChangeCount _ -> Optional.of(NONE);
            case WindowFunction.Shift shift ->
                shift.ignoreNulls() ? Optional.empty() : of(new WindowFunction.Rows(shift.offset()));
            case WindowFunction.NthValue nth -> sliding(nth.frame());
            case WindowFunction.Aggregated(Expr.Aggregate call, Frame frame) ->
                FrameAggregate.keepsRunningTotals(call, frame) && !call.distinct() ? of(frame.end()) : sliding(frame);
        };
    }

    private static Optional<Reach> sliding(Frame frame) {
        return frame.start() instanceof WindowFunction.Rows
                ? of(frame.start()).flatMap(start -> of(frame.end()).map(start::and))
                : Optional.empty();
    }

    private static Optional<Reach> of(Edge edge) {
        return switch (edge) {
            case WindowFunction.Rows(long offset) -> {
                long rows = Math.clamp(offset, -Integer.MAX_VALUE, Integer.MAX_VALUE);
                yield Optional.of(new Reach(Math.max(0, -rows), Math.max(0, rows), false));
            }
            case WindowFunction.Peers _ -> Optional.of(new Reach(0, 0, true));
            case WindowFunction.Unbounded _, WindowFunction.KeyLimit _ -> Optional.empty();
        };
    }

    private Reach and(Reach other) {
        return new Reach(Math.max(behind, other.behind), Math.max(ahead, other.ahead), peers || other.peers);
    }
}
