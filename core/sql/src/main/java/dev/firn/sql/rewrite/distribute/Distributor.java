package dev.firn.sql.rewrite.distribute;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.FlattenPart;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Apply;
import dev.firn.sql.plan.Plan.AsOfJoin;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Flatten;
import dev.firn.sql.plan.Plan.Generate;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.Route;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.Unary;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.rewrite.scalar.Aggregates;
import dev.firn.sql.statistics.Estimator;
import dev.firn.sql.statistics.PlanStatistics;
import dev.firn.sql.statistics.SourceStatistics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Adds the exchanges that let every node run the same plan on its own share of each table. What cannot be shared out is
 * left to one node, the lead, and on the others gives no rows.
 */
public final class Distributor {
    /** Fewer rows than this are not worth sharing out. */
    private static final double FEW_ROWS = 20_000;

    private final Spreading spreading;
    private final FreshIds ids;
    private final Estimator estimator;
    private final ZoneScans zoneScans;
    private final SpreadJoins joins;
    private final IntPredicate isFeed;
    private final double fewRows;
    private final Map<Integer, Boolean> sharedOnLead = new HashMap<>();

    /**
     * @param isFeed tells the sources whose rows only the session's node has
     * @param eager spreads even the smallest results, to test the exchanges
     */
    public Distributor(
            Plan plan,
            IntFunction<SourceStatistics> sources,
            KeyOrders orders,
            IntPredicate isFeed,
            int nodes,
            boolean eager) {
        PlanStatistics statistics = new PlanStatistics(sources);
        statistics.register(plan);
        this.estimator = new Estimator(statistics);
        this.ids = new FreshIds(plan);
        this.spreading = new Spreading();
        this.isFeed = isFeed;
        this.fewRows = eager ? 0 : FEW_ROWS;
        this.zoneScans = new ZoneScans(spreading, orders, sources);
        this.joins = new SpreadJoins(spreading, ids, estimator, zoneScans, nodes, fewRows);
        estimator.rows(plan);
    }

    /** Where a plan's rows must end up. */
    public enum Goal {
        /** In order, on the lead, which is the session's node. */
        LEAD,
        /** In order, on the session's node, which is not one of the workers. */
        SESSION,
        /** On any nodes. Sorted rows are in order when taken node by node. */
        ANYWHERE,
        /** Each on the one node that changes its partition. The first column is the row id. */
        ROW_OWNERS
    }

    public Plan distribute(Plan plan, Goal goal) {
        Spread spread = spread(plan);
        return finish(
                switch (goal) {
                    case LEAD -> spreading.onLead(spread).plan();
                    case SESSION -> spreading.exchange(Route.TO_SESSION, spread.plan(), List.of());
                    case ANYWHERE -> (estimator.rows(plan) < fewRows ? spreading.onLead(spread) : spread).plan();
                    case ROW_OWNERS ->
                        spreading.hasExchanges()
                                ? spreading.exchange(Route.TO_ROW_OWNER, spread.plan(), List.of())
                                : spread.plan();
                });
    }

    /** The whole plan on the lead, which is not the session's node. */
    public Plan delegate(Plan plan, Goal goal) {
        Plan onLead = spreading.exchange(Route.ONLY_ON_LEAD, plan, List.of());
        return goal == Goal.SESSION ? spreading.exchange(Route.TO_SESSION, onLead, List.of()) : onLead;
    }

    /** The operator of the original plan whose rows this one gives; null for one that was added. */
    public @Nullable Plan original(Plan operator) {
        return spreading.original(operator);
    }

    private Plan finish(Plan plan) {
        return spreading.markFilters(plan, true);
    }

    private Spread spread(Plan plan) {
        Spread spread = switch (plan) {
            case Scan scan when isFeed.test(scan.source()) -> spreading.onLead(Spread.anywhere(scan));
            case Scan _ -> Spread.anywhere(plan);
            case Values _, Generate _ -> spreading.leadAlone(plan);
            case Filter _, Project _, Expand _ -> spread(((Unary) plan).input()).under(plan);
            case Flatten flatten
            when flatten.parts().stream().noneMatch(part -> part.part() == FlattenPart.SEQ) ->
                spread(flatten.input()).under(plan);
            case Aggregate aggregate -> aggregate(aggregate);
            case Sort sort -> sort(sort);
            case TopN top -> twice(top, top);
            case Limit limit ->
                twice(
                        new Limit(
                                limit.input(),
                                0,
                                limit.offset() + Math.min(limit.count(), Long.MAX_VALUE - limit.offset())),
                        limit);
            case Window window -> together(window.input(), window.partitionBy()).under(window);
            case Unary unary -> spreading.onLead(spread(unary.input())).under(plan);
            case Join join -> joins.spread(join, spread(join.left()), spread(join.right()));
            case UnionAll union -> {
                List<Spread> inputs = union.inputs().stream().map(this::spread).toList();
                Plan all = new UnionAll(inputs.stream().map(Spread::plan).toList(), union.output());
                yield new Spread(all, inputs.stream().allMatch(Spread::onLead), List.of());
            }
            case With with -> {
                Spread definition = spread(with.definition());
                sharedOnLead.put(with.id(), definition.onLead());
                Spread body = spread(with.body());
                yield new Spread(new With(with.id(), definition.plan(), body.plan()), body.onLead(), body.hashedOn());
            }
            case SharedScan scan -> new Spread(scan, sharedOnLead.getOrDefault(scan.id(), false), List.of());
            case Recursive _, Apply _, AsOfJoin _ -> throw new IllegalArgumentException("Cannot be spread: " + plan);
        };
        spreading.setOriginal(spread.plan(), plan);
        return spread;
    }

    /** The input, with rows that agree in those keys on the same node. */
    private Spread together(Plan input, List<Column> keys) {
        Spread spread = spread(input);
        return keys.isEmpty() || estimator.rows(input) < fewRows
                ? spreading.onLead(spread)
                : spreading.grouped(inZonesIfPossible(spread, keys), keys);
    }

    private Spread inZonesIfPossible(Spread input, List<Column> keys) {
        if (input.keepsTogether(keys)) {
            return input;
        }
        return keys.stream()
                .flatMap(key ->
                        zoneScans.offer(input, key).map(offer -> zoneScans.zoned(input, key, offer.zones())).stream())
                .findFirst()
                .orElse(input);
    }

    private Spread sort(Sort sort) {
        Spread input = spread(sort.input());
        if (input.onLead() || estimator.rows(sort) < fewRows) {
            return spreading.onLead(input).under(sort);
        }
        return Spread.anywhere(spreading.exchange(Route.BY_RANGE, input.plan(), sort.keys()))
                .under(sort);
    }

    /** Each node keeps what could matter, and the lead decides. */
    private Spread twice(Unary onEachNode, Unary onLead) {
        Spread input = spread(onLead.input());
        return (input.onLead() ? input : spreading.onLead(input.under(onEachNode))).under(onLead);
    }

    private Spread aggregate(Aggregate aggregate) {
        List<Column> keys = aggregate.keys();
        Spread input = spread(aggregate.input());
        input = estimator.rows(aggregate) < fewRows ? input : inZonesIfPossible(input, keys);
        Aggregate last = aggregate;
        double rowsSent = estimator.rows(aggregate.input());
        if (!input.keepsTogether(keys) && Aggregates.canCombine(aggregate.measures())) {
            List<Measure> parts = new ArrayList<>();
            List<Measure> totals = new ArrayList<>();
            for (Measure measure : aggregate.measures()) {
                Expr.Aggregate call = measure.call();
                Column part = ids.column(call.type());
                parts.add(new Measure(part, call));
                totals.add(new Measure(measure.column(), Aggregates.combined(call, part)));
            }
            input = Spread.anywhere(new Aggregate(input.plan(), keys, parts));
            last = new Aggregate(input.plan(), keys, totals);
            rowsSent = estimator.rows(aggregate);
        }
        if (keys.isEmpty()) {
            // Without keys even a node that has no rows gives one.
            return spreading.leadAlone(spreading.onLead(input).under(last).plan());
        }
        boolean gathers = !input.keepsTogether(keys) && rowsSent < fewRows;
        return (gathers ? spreading.onLead(input) : spreading.grouped(input, keys)).under(last);
    }
}
