package dev.firn.sql.rewrite;

import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.RankLimit;
import java.util.List;
import java.util.OptionalInt;

/** Moves a limit below projections, and lets a sort under a limit, or under a limit on ROW_NUMBER, keep only its best rows. */
final class PushLimits {
    private PushLimits() {}

    static Plan apply(Plan plan) {
        return Plans.rewrite(plan, node -> switch (node) {
            case Limit limit -> push(limit);
            case Filter filter
            when filter.input() instanceof Window window && WindowsWithoutSorting.numbersAllRows(window) ->
                numberingOnlyTheBest(filter, window);
            default -> node;
        });
    }

    private static Plan numberingOnlyTheBest(Filter filter, Window window) {
        OptionalInt count = RankLimit.of(filter);
        if (count.isEmpty()) {
            return filter;
        }
        Plan best = new TopN(window.input(), window.orderBy(), count.getAsInt());
        return new Filter(Plans.withInputs(window, List.of(best)), filter.condition());
    }

    private static Plan push(Limit limit) {
        if (limit.count() == 0) {
            return new Values(limit.output(), List.of());
        }
        long end = limit.offset() + limit.count();
        return switch (limit.input()) {
            case Project(Plan input, List<Assignment> assignments) ->
                new Project(push(new Limit(input, limit.offset(), limit.count())), assignments);
            case Sort(Plan input, List<SortKey> keys)
            when end > 0 && end < Long.MAX_VALUE -> {
                Plan best = new TopN(input, keys, end);
                yield limit.offset() == 0 ? best : new Limit(best, limit.offset(), limit.count());
            }
            default -> limit;
        };
    }
}
