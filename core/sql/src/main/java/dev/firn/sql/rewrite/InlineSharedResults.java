package dev.firn.sql.rewrite;

import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.filter.PushFilters;
import dev.firn.sql.statistics.Estimator;
import dev.firn.sql.statistics.PlanStatistics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts a shared result's definition in place of its scans, where computing it once would gain nothing: it is read once,
 * it is no more than a filtered scan, or it is a join that leaves about as many rows as it reads. Filters and pruning
 * then reach into it.
 */
final class InlineSharedResults {
    private static final int MAX_COPIED_OPERATORS = 16;
    private static final int MAX_COPIED_ROWS = 100;

    /** Of a row, against 1 for scanning and joining it. */
    private static final double COST_OF_STORING = 2;

    private final FreshIds ids;
    private final PlanStatistics statistics;
    private final PushFilters filters;
    private final Map<Integer, Integer> readers = new HashMap<>();
    private final Map<Integer, Plan> inlined = new HashMap<>();

    private InlineSharedResults(FreshIds ids, PlanStatistics statistics, PushFilters filters) {
        this.ids = ids;
        this.statistics = statistics;
        this.filters = filters;
    }

    static Plan apply(Plan plan, FreshIds ids, PlanStatistics statistics, PushFilters filters) {
        InlineSharedResults rule = new InlineSharedResults(ids, statistics, filters);
        rule.countReaders(plan, 1);
        return rule.inline(plan);
    }

    private void countReaders(Plan plan, int weight) {
        if (plan instanceof SharedScan scan) {
            readers.merge(scan.id(), weight, Integer::sum);
        } else if (plan instanceof Recursive loop) {
            countReaders(loop.anchor(), weight);
            // A step runs many times.
            countReaders(loop.step(), 2);
        } else if (plan instanceof With with) {
            countReaders(with.body(), weight);
            if (readers.containsKey(with.id())) {
                countReaders(with.definition(), weight);
            }
        } else {
            Plans.inputs(plan).forEach(input -> countReaders(input, weight));
        }
    }

    private Plan inline(Plan plan) {
        if (plan instanceof With with) {
            if (!readers.containsKey(with.id())) {
                return inline(with.body());
            }
            Plan definition = inline(with.definition());
            if (isReadOnce(with.id())
                    || isCheap(definition, readers.getOrDefault(with.id(), 0))
                    || !Columns.outerOf(definition).isEmpty()) {
                inlined.put(with.id(), definition);
                return inline(with.body());
            }
            return new With(with.id(), definition, inline(with.body()));
        } else if (plan instanceof SharedScan scan && inlined.containsKey(scan.id())) {
            Plan definition = inlined.get(scan.id());
            Plan own = isReadOnce(scan.id()) ? definition : ids.copy(definition);
            return new Project(own, Plans.assign(scan.output(), own.output()));
        }
        return Plans.mapInputs(plan, this::inline);
    }

    private boolean isReadOnce(int id) {
        return readers.getOrDefault(id, 0) == 1;
    }

    private boolean isCheap(Plan definition, int readerCount) {
        List<Plan> operators = new ArrayList<>();
        Plans.forEach(definition, operators::add);
        if (operators.size() > MAX_COPIED_OPERATORS || !operators.stream().allMatch(InlineSharedResults::isCheapStep)) {
            return false;
        } else if (operators.stream().noneMatch(Plan.Join.class::isInstance)) {
            return true;
        }
        statistics.register(definition);
        Estimator estimator = new Estimator(statistics);
        double read = Plans.scans(definition).stream()
                .mapToDouble(estimator::unfilteredRows)
                .sum();
        return estimator.rows(filters.apply(definition)) * COST_OF_STORING >= read * (readerCount - 1);
    }

    private static boolean isCheapStep(Plan operator) {
        boolean streams = switch (operator) {
            case Scan _, Filter _, Project _, UnionAll _, Plan.Join _, Plan.Expand _ -> true;
            case Values values -> values.rows().size() <= MAX_COPIED_ROWS;
            default -> false;
        };
        return streams && PlanExpressions.of(operator).stream().noneMatch(ExprTraits::isVolatile);
    }
}
