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
import java.util.function.Function;

/**
 * Computes once a grouping or a QUALIFY that a query has several times, as a subquery written twice or a view. One of
 * them must be needed whole, since a join could otherwise let each read only the rows that it matches.
 */
final class ShareRepeatedPlans {
    /** Candidates nest, and each is compared whole. */
    private static final int MAX_CANDIDATES = 200;

    private record Candidate(Plan plan, boolean isJoined) {}

    private ShareRepeatedPlans() {}

    static Plan apply(Plan plan, FreshIds ids, PlanStatistics statistics) {
        List<Candidate> candidates = new ArrayList<>();
        addCandidates(plan, false, candidates);
        if (candidates.size() < 2 || candidates.size() > MAX_CANDIDATES) {
            return plan;
        }
        for (List<Candidate> alike : repeated(candidates, each -> tablesOf(each, statistics))) {
            alike.removeIf(each -> !standsAlone(each.plan(), statistics));
            for (List<Candidate> equal : repeated(alike, ShareRepeatedPlans::shape)) {
                if (!equal.stream().allMatch(Candidate::isJoined)) {
                    int id = ids.sharedId();
                    Plan shared = new Plan.With(
                            id, Plans.pinned(ids.copy(equal.getFirst().plan())), reading(plan, equal, id));
                    statistics.register(shared);
                    return apply(shared, ids, statistics);
                }
            }
        }
        return plan;
    }

    /** The outermost come first, since sharing one shares all that is in it. */
    private static void addCandidates(Plan plan, boolean isJoined, List<Candidate> found) {
        if (plan instanceof Plan.Aggregate aggregate) {
            found.add(new Candidate(plan, isJoined && !aggregate.keys().isEmpty()));
        } else if (plan instanceof Plan.Filter filter && filter.input() instanceof Plan.Window) {
            found.add(new Candidate(plan, isJoined));
        }
        boolean joins = plan instanceof Plan.Join || (isJoined && !(plan instanceof Plan.Aggregate));
        Plans.inputs(plan).forEach(input -> addCandidates(input, joins, found));
    }

    /** The sets of two or more that agree in that trait. */
    private static List<List<Candidate>> repeated(List<Candidate> candidates, Function<Plan, Object> trait) {
        Map<Object, List<Candidate>> sets = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            sets.computeIfAbsent(trait.apply(candidate.plan()), _ -> new ArrayList<>())
                    .add(candidate);
        }
        return sets.values().stream().filter(set -> set.size() > 1).toList();
    }

    private static List<SourceStatistics> tablesOf(Plan plan, PlanStatistics statistics) {
        return Plans.scans(plan).stream()
                .map(scan -> statistics.source(scan.source()))
                .toList();
    }

    private static boolean standsAlone(Plan plan, PlanStatistics statistics) {
        return !tablesOf(plan, statistics).contains(SourceStatistics.UNKNOWN)
                && !Plans.anyNode(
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
    private static Plan reading(Plan plan, List<Candidate> replaced, int id) {
        return replaced.stream().anyMatch(each -> each.plan() == plan)
                ? new Plan.SharedScan(id, plan.output())
                : Plans.mapInputs(plan, input -> reading(input, replaced, id));
    }
}
