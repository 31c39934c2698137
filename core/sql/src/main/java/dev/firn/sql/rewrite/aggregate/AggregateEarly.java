package dev.firn.sql.rewrite.aggregate;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Aggregates;
import dev.firn.sql.rewrite.scalar.Guards;
import dev.firn.sql.statistics.Estimator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows before they are joined, or repeated for each grouping set, where that leaves far fewer. Sales by brand
 * become sales by item, joined to the items, and then summed by brand.
 */
public final class AggregateEarly {
    private static final double JOIN_MIN_REDUCTION = 8;
    private static final double EXPAND_MIN_REDUCTION = 1.5;
    private static final double PIVOT_MIN_REDUCTION = 200;
    private static final double KEYS_MIN_REDUCTION = 2;
    private static final double CACHED_GROUPS = 100_000;
    private static final Set<JoinKind> ASK_ONLY_FOR_KEYS =
            Set.of(JoinKind.SEMI, JoinKind.ANTI, JoinKind.MARK, JoinKind.NULL_AWARE_MARK);

    /** What the operators above need of a plan: these columns, and the measures over the rows that agree in them. */
    private record Need(List<Column> keys, List<Measure> measures) {
        Need withKeys(Stream<Column> columns) {
            return new Need(columns.distinct().toList(), measures);
        }

        Need mapArguments(Map<Integer, ? extends Expr> values) {
            return new Need(keys, Aggregates.over(measures, values));
        }

        List<Column> parts() {
            return measures.stream().map(Measure::column).toList();
        }

        List<Column> output() {
            return Columns.union(keys, parts());
        }

        Stream<Expr> arguments() {
            return measures.stream().flatMap(measure -> measure.call().arguments().stream());
        }
    }

    private final FreshIds ids;
    private final Estimator estimator;
    private final Guards guards;

    public AggregateEarly(FreshIds ids, Estimator estimator, Guards guards) {
        this.ids = ids;
        this.estimator = estimator;
        this.guards = guards;
    }

    public Plan apply(Plan plan) {
        if (plan instanceof Plan.With with) {
            estimator.share(with.id(), with.definition());
        } else if (plan instanceof Plan.Recursive loop) {
            estimator.share(loop.id(), loop.anchor());
        }
        Plan rewritten = Plans.mapInputs(plan, this::apply);
        return switch (rewritten) {
            case Aggregate aggregate -> split(aggregate);
            case Join join -> withDistinctKeys(join);
            default -> rewritten;
        };
    }

    /** A join that only asks whether a key is there needs each once. All workers group, and only one builds a table. */
    private Plan withDistinctKeys(Join join) {
        if (!ASK_ONLY_FOR_KEYS.contains(join.kind())
                || join.keys().isEmpty()
                || !join.residual().equals(Expr.TRUE)) {
            return join;
        }
        Plan keys = new Aggregate(
                join.right(),
                join.keys().stream().map(Plan.JoinKey::right).distinct().toList(),
                List.of());
        return estimator.rows(keys) * KEYS_MIN_REDUCTION <= estimator.rows(join.right())
                ? Plans.withInputs(join, List.of(join.left(), keys))
                : join;
    }

    private Plan split(Aggregate aggregate) {
        if (!Aggregates.canCombine(aggregate.measures())) {
            return aggregate;
        }
        Plan early = split(aggregate, false);
        early = early == null && ConditionalMeasure.occursIn(aggregate) ? split(aggregate, true) : early;
        return early != null ? early : aggregate;
    }

    /**
     * {@code byConditions} says that what a {@link ConditionalMeasure} tests joins the keys, to be tested for each
     * group.
     */
    private @Nullable Plan split(Aggregate aggregate, boolean byConditions) {
        Set<Column> keys = new LinkedHashSet<>(aggregate.keys());
        List<Measure> parts = new ArrayList<>();
        List<Expr> shares = new ArrayList<>();
        for (Measure measure : aggregate.measures()) {
            ConditionalMeasure conditional = byConditions ? ConditionalMeasure.of(measure.call()) : null;
            if (conditional != null && !guards.needsGuard(conditional.ofAllRows())) {
                keys.addAll(Exprs.columns(conditional.condition()));
                shares.add(conditional.share(partFor(conditional.ofAllRows(), parts)));
            } else {
                shares.add(partFor(measure.call(), parts));
            }
        }
        Need need = new Need(List.copyOf(keys), parts);
        Plan input =
                byConditions && parts.size() + keys.size() - aggregate.keys().size() < shares.size()
                        ? grouped(aggregate.input(), need, PIVOT_MIN_REDUCTION)
                        : within(aggregate.input(), need);
        return input == null ? null : Aggregates.fromParts(aggregate, input, shares, ids);
    }

    private Column partFor(Expr.Aggregate call, List<Measure> parts) {
        for (Measure part : parts) {
            if (part.call().equals(call) && !ExprTraits.isVolatile(call)) {
                return part.column();
            }
        }
        parts.add(new Measure(ids.column(call.type()), call));
        return parts.getLast().column();
    }

    /** The plan with its rows grouped as deep down as pays, or null if that is nowhere. */
    private @Nullable Plan grouped(Plan plan, Need need, double minReduction) {
        Plan deeper = within(plan, need);
        if (deeper != null || !Aggregates.canGroupEarlyBy(need.keys())) {
            return deeper;
        }
        Plan here = new Aggregate(plan, need.keys(), need.measures());
        return estimator.rows(here) * minReduction <= estimator.rows(plan) ? here : null;
    }

    /** The same, and if that is deeper down, once more here: each row that is left will be repeated. */
    private @Nullable Plan groupedAgain(Plan plan, Need need) {
        List<Measure> parts = need.measures().stream()
                .map(each -> new Measure(ids.column(each.column().type()), each.call()))
                .toList();
        Plan deeper = within(plan, new Need(need.keys(), parts));
        if (deeper == null || !Aggregates.canGroupEarlyBy(need.keys())) {
            return grouped(plan, need, EXPAND_MIN_REDUCTION);
        }
        List<Measure> totals = new ArrayList<>();
        for (Measure measure : need.measures()) {
            totals.add(new Measure(
                    measure.column(),
                    Aggregates.combined(measure.call(), parts.get(totals.size()).column())));
        }
        return new Aggregate(deeper, need.keys(), totals);
    }

    /** The same, but only below a join or grouping sets that the plan has. */
    private @Nullable Plan within(Plan plan, Need need) {
        return switch (plan) {
            case Project project ->
                throughRows(
                        project.input(),
                        project.output(),
                        List.of(project.assignments().stream()
                                .map(Assignment::value)
                                .toList()),
                        need,
                        this::within);
            case Expand expand ->
                throughRows(expand.input(), expand.output(), expand.variants(), need, this::groupedAgain);
            case Filter(Plan input, Expr condition)
            when isMovable(need) && !ExprTraits.isVolatile(condition) -> {
                Need inner = need.withKeys(Stream.concat(need.keys().stream(), Exprs.columns(condition).stream()));
                Plan rows = within(input, inner);
                yield rows == null ? null : new Filter(rows, condition);
            }
            case Join join when isMovable(need) && !ExprTraits.isVolatile(join.residual()) -> throughJoin(join, need);
            case UnionAll union -> throughUnion(union, need);
            default -> null;
        };
    }

    private boolean isMovable(Need need) {
        return need.measures().stream().map(Measure::call).allMatch(guards::isMovable);
    }

    /** Through an operator that gives each row once for each list of values. */
    private static @Nullable Plan throughRows(
            Plan input,
            List<Column> output,
            List<List<Expr>> variants,
            Need need,
            BiFunction<Plan, Need, @Nullable Plan> descend) {
        Set<List<Measure>> measures = new HashSet<>();
        List<List<Expr>> kept = new ArrayList<>();
        for (List<Expr> variant : variants) {
            Map<Integer, Expr> values = new HashMap<>();
            Plans.assign(output, variant)
                    .forEach(each -> values.put(each.column().id(), each.value()));
            measures.add(need.mapArguments(values).measures());
            kept.add(need.output().stream()
                    .map(column -> values.getOrDefault(column.id(), column))
                    .toList());
        }
        if (measures.size() > 1 || variants.stream().flatMap(List::stream).anyMatch(ExprTraits::isVolatile)) {
            return null;
        }
        Stream<Column> read = kept.stream()
                .flatMap(variant -> variant.stream().limit(need.keys().size()))
                .flatMap(value -> Exprs.columns(value).stream());
        Plan rows = descend.apply(input, new Need(List.of(), measures.iterator().next()).withKeys(read));
        if (rows == null) {
            return null;
        }
        return kept.size() == 1
                ? new Project(rows, Plans.assign(need.output(), kept.getFirst()))
                : new Expand(rows, need.output(), kept);
    }

    private @Nullable Plan throughJoin(Join join, Need need) {
        boolean left = estimator.rows(join.left()) >= estimator.rows(join.right());
        Plan side = left ? join.left() : join.right();
        Set<Column> own = new HashSet<>(side.output());
        boolean padded = join.kind() == JoinKind.FULL || join.kind() == (left ? JoinKind.RIGHT : JoinKind.LEFT);
        if (!join.output().containsAll(own)
                || (join.kind() == JoinKind.SINGLE && !left)
                || !need.arguments().allMatch(argument -> own.containsAll(Exprs.columns(argument)))
                // A padded row must count for nothing, as it does when it makes an argument NULL.
                || (padded
                        && !need.measures().stream()
                                .allMatch(
                                        each -> each.call().arguments().stream().anyMatch(Column.class::isInstance)))) {
            return null;
        }
        Stream<Column> joined = Plans.condition(join).stream().flatMap(conjunct -> Exprs.columns(conjunct).stream());
        // Each row that is saved need not fetch the other side's keys, nor hash them, which is dear for long text.
        int fetched = need.keys().stream()
                .filter(key -> !own.contains(key))
                .mapToInt(key -> estimator.isBulky(key) ? 3 : 1)
                .sum();
        double minReduction = Math.clamp(JOIN_MIN_REDUCTION + 2 - fetched, KEYS_MIN_REDUCTION, JOIN_MIN_REDUCTION);
        boolean mayThin = join.kind() == JoinKind.INNER || join.kind() == JoinKind.SEMI;
        if (left && !padded && !(mayThin && estimator.rows(join) * KEYS_MIN_REDUCTION < estimator.rows(side))) {
            // No key of the other side thins these rows out, and its small table is quicker than one of many groups.
            double mostGroups = Math.max(CACHED_GROUPS, JOIN_MIN_REDUCTION * estimator.rows(join.right()));
            minReduction = Math.max(minReduction, estimator.rows(side) / mostGroups);
        }
        Plan rows = grouped(
                side, need.withKeys(Stream.concat(need.keys().stream(), joined).filter(own::contains)), minReduction);
        return rows == null
                ? null
                : Plans.withInputs(join, left ? List.of(rows, join.right()) : List.of(join.left(), rows));
    }

    private @Nullable Plan throughUnion(UnionAll union, Need need) {
        List<Plan> branches = new ArrayList<>();
        boolean gains = false;
        for (Plan input : union.inputs()) {
            Map<Integer, Column> renamed = Columns.byPosition(union.output(), input.output());
            List<Column> keys = need.keys().stream()
                    .map(key -> (Column) Columns.substitute(key, renamed))
                    .toList();
            Need own = new Need(
                    keys,
                    need.mapArguments(renamed).measures().stream()
                            .map(each -> new Measure(ids.column(each.column().type()), each.call()))
                            .toList());
            Plan rows = within(input, own);
            gains |= rows != null;
            branches.add(new Project(
                    rows != null ? rows : new Aggregate(input, keys, own.measures()), Plans.identities(own.output())));
        }
        return gains && !need.keys().isEmpty() ? new UnionAll(branches, need.output()) : null;
    }
}
