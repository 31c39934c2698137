package dev.firn.sql.rewrite;

import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.statistics.PlanStatistics;
import dev.firn.sql.statistics.SourceStatistics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Computes once a grouping or a window that a query has several times, as a subquery written twice or a view. */
final class ShareRepeatedPlans {
    /** Candidates nest, and each is compared whole. */
    private static final int MAX_CANDIDATES = 200;

    private ShareRepeatedPlans() {}

    static Plan apply(Plan plan, FreshIds ids, PlanStatistics statistics) {
        List<Plan> candidates = new ArrayList<>();
        Plans.forEach(plan, node -> {
            if (node instanceof Plan.Aggregate || node instanceof Plan.Window) {
                candidates.add(node);
            }
        });
        if (candidates.size() < 2 || candidates.size() > MAX_CANDIDATES) {
            return plan;
        }
        Map<List<Object>, List<Plan>> alike = new LinkedHashMap<>();
        // The outermost come first, since sharing one shares all that is in it.
        for (Plan candidate : candidates.reversed()) {
            List<SourceStatistics> tables = Plans.scans(candidate).stream()
                    .map(scan -> statistics.source(scan.source()))
                    .toList();
            if (!tables.isEmpty() && !tables.contains(SourceStatistics.UNKNOWN)) {
                alike.computeIfAbsent(List.of(tables, candidate.output().size()), _ -> new ArrayList<>())
                        .add(candidate);
            }
        }
        for (List<Plan> group : alike.values()) {
            Map<Plan, List<Plan>> byShape = new LinkedHashMap<>();
            group.stream()
                    .filter(candidate -> group.size() > 1 && standsAlone(candidate))
                    .forEach(each -> byShape.computeIfAbsent(shape(each), _ -> new ArrayList<>())
                            .add(each));
            for (List<Plan> equal : byShape.values()) {
                if (equal.size() > 1) {
                    int id = ids.sharedId();
                    return apply(
                            new Plan.With(id, ids.copy(equal.getFirst()), reading(plan, equal, id)), ids, statistics);
                }
            }
        }
        return plan;
    }

    private static boolean standsAlone(Plan plan) {
        return !Plans.anyNode(
                plan,
                node -> node instanceof Plan.SharedScan
                        || PlanExpressions.of(node).stream().anyMatch(ExprTraits::isVolatile));
    }

    /** The same for plans that differ only in the numbers of their columns and sources. */
    private static Plan shape(Plan plan) {
        return Plans.rewrite(
                FreshIds.numberedFromZero(plan),
                node -> node instanceof Scan scan
                        ? new Scan(0, "", scan.columns(), scan.filter(), scan.output())
                        : node);
    }

    @SuppressWarnings("ReferenceEquality") // Trees compare slowly.
    private static Plan reading(Plan plan, List<Plan> replaced, int id) {
        return replaced.stream().anyMatch(each -> each == plan)
                ? new Plan.SharedScan(id, plan.output())
                : Plans.mapInputs(plan, input -> reading(input, replaced, id));
    }
}
