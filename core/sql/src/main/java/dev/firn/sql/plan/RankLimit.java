package dev.firn.sql.plan;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.WindowCall;
import dev.firn.sql.plan.WindowFunction.Ranking;
import java.util.OptionalInt;
import java.util.Set;

/** Finds that a filter wants only the first rows of each partition, as {@code QUALIFY ROW_NUMBER() OVER ... = 1} does. */
public final class RankLimit {
    private static final int MOST = 1 << 20;
    private static final Set<WindowFunction> LOOK_ONLY_BACK =
            Set.of(Ranking.ROW_NUMBER, Ranking.RANK, Ranking.DENSE_RANK);

    private RankLimit() {}

    /** A row that has at least that many before it, its peers aside, has no bearing on the filter's result. */
    public static OptionalInt of(Filter filter) {
        if (!(filter.input() instanceof Window window)
                || window.orderBy().isEmpty()
                || !window.calls().stream().allMatch(call -> LOOK_ONLY_BACK.contains(call.function()))) {
            return OptionalInt.empty();
        }
        return window.calls().stream()
                .flatMapToInt(call -> of(filter, call).stream())
                .min();
    }

    private static OptionalInt of(Filter filter, WindowCall call) {
        int limit = call.function() == Ranking.DENSE_RANK ? 1 : MOST;
        if (mightPassAbove(limit, filter, call)) {
            return OptionalInt.empty();
        }
        for (int step = limit / 2; step > 0; step /= 2) {
            limit -= mightPassAbove(limit - step, filter, call) ? 0 : step;
        }
        return OptionalInt.of(limit);
    }

    private static boolean mightPassAbove(int rank, Filter filter, WindowCall call) {
        Bounds above = Bounds.between(Int128.of(rank + 1L), null);
        return new RangeAnalysis(id -> id == call.column().id() ? above : Bounds.UNKNOWN)
                .mightBeTrue(filter.condition());
    }
}
