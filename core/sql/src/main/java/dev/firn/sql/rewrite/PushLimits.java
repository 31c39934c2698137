package dev.firn.sql.rewrite;

import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plans;
import java.util.List;

/** Moves a limit below projections, and lets a sort under a limit keep only its best rows. */
final class PushLimits {
    private PushLimits() {}

    static Plan apply(Plan plan) {
        return Plans.rewrite(plan, node -> node instanceof Limit limit ? push(limit) : node);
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
