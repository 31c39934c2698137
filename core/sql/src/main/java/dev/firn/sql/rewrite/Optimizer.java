package dev.firn.sql.rewrite;

import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Apply;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.aggregate.AggregateEarly;
import dev.firn.sql.rewrite.aggregate.AggregateFromMetadata;
import dev.firn.sql.rewrite.aggregate.ConditionalMeasure;
import dev.firn.sql.rewrite.aggregate.CountWithoutNulls;
import dev.firn.sql.rewrite.aggregate.DistinctAfterJoin;
import dev.firn.sql.rewrite.aggregate.DropDependentKeys;
import dev.firn.sql.rewrite.aggregate.DropNeedlessGrouping;
import dev.firn.sql.rewrite.aggregate.GroupBeforeLookups;
import dev.firn.sql.rewrite.aggregate.GroupByUnits;
import dev.firn.sql.rewrite.aggregate.RollupInSteps;
import dev.firn.sql.rewrite.aggregate.SplitDistinctAggregates;
import dev.firn.sql.rewrite.filter.PushFilters;
import dev.firn.sql.rewrite.join.OrderJoins;
import dev.firn.sql.rewrite.scalar.Guards;
import dev.firn.sql.rewrite.scalar.MergeProjections;
import dev.firn.sql.rewrite.scalar.Simplifier;
import dev.firn.sql.rewrite.subquery.RemoveSubqueries;
import dev.firn.sql.statistics.Estimator;
import dev.firn.sql.statistics.PlanStatistics;
import dev.firn.sql.statistics.SourceStatistics;
import java.util.function.IntFunction;

/**
 * Turns a bound plan into one that the engine can run, with the same output columns. Each rule is one pass. Rules may
 * reorder and add columns anywhere but in a {@link Plan.Project}, whose output they keep.
 */
public final class Optimizer {
    private Optimizer() {}

    /** {@code sources} is asked by {@link Plan.Scan#source}. */
    public static Plan optimize(Plan bound, IntFunction<SourceStatistics> sources) {
        FreshIds ids = new FreshIds(bound);
        PlanStatistics statistics = new PlanStatistics(sources);
        Guards guards = new Guards(statistics);
        PushFilters filters = new PushFilters(guards);

        Plan plan = Simplifier.simplify(Normalize.apply(bound));
        plan = InlineSharedResults.apply(plan, ids, statistics, filters);
        plan = RemoveAsOfJoins.apply(plan, ids, statistics);
        statistics.register(plan);
        plan = PushLimits.apply(filters.apply(plan));
        if (Plans.anyNode(plan, Apply.class::isInstance)) {
            plan = filters.apply(new RemoveSubqueries(ids, statistics, guards).apply(plan));
        }
        plan = LimitBeforeJoin.apply(ShareRepeatedPlans.apply(plan, ids, statistics));
        if (Plans.anyNode(plan, node -> WindowsWithoutSorting.applies(node) || SplitDistinctAggregates.applies(node))) {
            plan = SplitDistinctAggregates.apply(WindowsWithoutSorting.apply(plan, ids), ids);
            plan = InlineSharedResults.apply(plan, ids, statistics, filters);
            statistics.register(plan);
        }
        if (Plans.anyNode(plan, Plan.Flatten.class::isInstance)) {
            plan = ExtractBeforeFlatten.apply(MergeProjections.apply(plan), ids);
        }
        plan = GroupByUnits.apply(DropDependentKeys.apply(plan), ids);
        plan = AggregateFromMetadata.apply(trim(plan, statistics), statistics);
        if (Plans.anyNode(
                plan,
                node -> node instanceof Join || node instanceof Plan.Expand || ConditionalMeasure.occursIn(node))) {
            Estimator estimator = new Estimator(statistics);
            plan = new OrderJoins(ids, estimator, guards).apply(DistinctAfterJoin.apply(plan, estimator));
            plan = new RollupInSteps(ids, estimator).apply(plan);
            plan = new AggregateEarly(ids, estimator, guards).apply(plan);
            plan = new GroupBeforeLookups(ids, statistics, estimator, guards).apply(plan);
            plan = trim(plan, statistics);
        }

        return MergeProjections.dropIdle(FetchLate.apply(plan, ids, statistics));
    }

    @SuppressWarnings("ReferenceEquality") // A rewrite that changes nothing gives the same object.
    private static Plan trim(Plan plan, PlanStatistics statistics) {
        Plan pruned = PruneColumns.apply(CountWithoutNulls.apply(plan, statistics), statistics);
        Plan ungrouped = DropNeedlessGrouping.apply(pruned, statistics);
        return ungrouped == pruned ? pruned : trim(ungrouped, statistics);
    }
}
