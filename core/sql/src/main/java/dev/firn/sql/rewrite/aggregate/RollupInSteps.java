package dev.firn.sql.rewrite.aggregate;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Aggregates;
import dev.firn.sql.statistics.Estimator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes each large level of a ROLLUP from the groups of the one before, so that rows are not repeated for every
 * level. The small levels that are left still share one grouping.
 */
public final class RollupInSteps {
    private static final double MIN_GROUPS = 30_000;

    /**
     * Grouping sets, free of the operators that the binder made of them.
     *
     * @param sets the values of the keys, for each set
     * @param blanks the same, for each set that gives a row even without input
     */
    private record Sets(Plan input, List<List<Expr>> sets, List<List<Expr>> blanks, List<Expr.Aggregate> calls) {}

    private final FreshIds ids;
    private final Estimator estimator;

    public RollupInSteps(FreshIds ids, Estimator estimator) {
        this.ids = ids;
        this.estimator = estimator;
    }

    public Plan apply(Plan plan) {
        return Plans.rewrite(plan, node -> {
            Sets sets = node instanceof Aggregate aggregate ? setsOf(aggregate) : null;
            Plan stepwise = sets == null ? null : step(sets, (Aggregate) node);
            return stepwise == null ? node : stepwise;
        });
    }

    private static @Nullable Sets setsOf(Aggregate aggregate) {
        if (!Aggregates.canCombine(aggregate.measures())) {
            return null;
        }
        List<Column> columns = aggregate.input().output();
        List<Plan> parts = aggregate.input() instanceof UnionAll union
                ? union.inputs().stream().map(Plans::withoutIdleProjection).toList()
                : List.of(aggregate.input(), new Values(columns, List.of()));
        if (parts.size() != 2
                || !(parts.getFirst() instanceof Expand expand)
                || !(parts.getLast() instanceof Values blanks)) {
            return null;
        }
        List<Expr> calls =
                aggregate.measures().stream().<Expr>map(Measure::call).toList();
        List<List<Expr>> callsOfSets = under(calls, columns, expand.variants());
        boolean blanksAddNothing = blanks.rows().isEmpty()
                || under(calls, columns, blanks.rows()).stream()
                        .flatMap(List::stream)
                        .allMatch(call ->
                                ((Expr.Aggregate) call).arguments().stream().anyMatch(RollupInSteps::isNull));
        List<List<Expr>> sets = under(List.copyOf(aggregate.keys()), columns, expand.variants());
        if (!blanksAddNothing
                || callsOfSets.stream().distinct().count() != 1
                || callsOfSets.getFirst().stream().anyMatch(ExprTraits::isVolatile)
                || !sets.stream()
                        .flatMap(List::stream)
                        .allMatch(key -> key instanceof Column || key instanceof Literal)) {
            return null;
        }
        return new Sets(
                expand.input(),
                sets,
                under(List.copyOf(aggregate.keys()), columns, blanks.rows()),
                callsOfSets.getFirst().stream().map(Expr.Aggregate.class::cast).toList());
    }

    private static boolean isNull(Expr value) {
        return value instanceof Literal literal && literal.value() == null;
    }

    /** The expressions once for each row of values of those columns. */
    private static List<List<Expr>> under(List<Expr> expressions, List<Column> columns, List<List<Expr>> rows) {
        return rows.stream()
                .map(row -> Columns.substitute(expressions, Columns.byPosition(columns, row)))
                .toList();
    }

    /** Takes out the set that has all the keys, if there is one and it is large. The result has the shape's output. */
    private @Nullable Plan step(Sets all, Aggregate shape) {
        List<Column> keys = Columns.within(
                all.input().output(),
                Columns.readBy(all.sets().stream().flatMap(List::stream).toList()));
        List<Expr> finest = all.sets().stream()
                .filter(set -> set.containsAll(keys))
                .findFirst()
                .orElse(null);
        List<List<Expr>> others = new ArrayList<>(all.sets());
        others.remove(finest);
        Plan groups = Plans.pinned(new Aggregate(
                all.input(),
                keys,
                all.calls().stream()
                        .map(call -> new Measure(ids.column(call.type()), call))
                        .toList()));
        if (finest == null
                || others.isEmpty()
                || !Stream.concat(others.stream(), all.blanks().stream()).allMatch(set -> neverMeet(finest, set))
                || estimator.rows(groups) < MIN_GROUPS) {
            return null;
        }
        int id = ids.sharedId();
        estimator.share(id, groups);
        SharedScan own = new SharedScan(id, ids.columnsLike(groups.output()));
        List<Expr> row = Exprs.concat(
                Columns.substitute(finest, Columns.byPosition(groups.output(), own.output())),
                own.output().subList(keys.size(), own.output().size()));
        Plan level = new Project(own, Plans.assign(ids.columnsLike(row), row));
        Plan rest = coarser(new Sets(groups, others, all.blanks(), all.calls()), id, shape);
        return new Plan.With(id, groups, new UnionAll(List.of(level, rest), shape.output()));
    }

    /** The sets from a finer level's groups, which are shared under that id, and end with a part for each call. */
    private Plan coarser(Sets sets, int id, Aggregate original) {
        List<Column> finer = sets.input().output();
        SharedScan groups = new SharedScan(id, ids.columnsLike(finer));
        List<Column> parts = groups.output().subList(finer.size() - sets.calls().size(), finer.size());
        Map<Integer, Column> renamed = Columns.byPosition(finer, groups.output());
        Sets rest = new Sets(
                groups,
                sets.sets().stream()
                        .map(set -> Columns.substitute(set, renamed))
                        .toList(),
                sets.blanks(),
                IntStream.range(0, parts.size())
                        .mapToObj(at -> Aggregates.combined(sets.calls().get(at), parts.get(at)))
                        .toList());
        Aggregate shape =
                (Aggregate) ids.copy(Plans.withInputs(original, List.of(new Values(original.keys(), List.of()))));
        Plan stepwise = step(rest, shape);
        return new Project(
                stepwise != null ? stepwise : together(rest, parts, shape), Plans.identities(shape.output()));
    }

    /** Grouping sets differ in their numbers. */
    private static boolean neverMeet(List<Expr> set, List<Expr> other) {
        return IntStream.range(0, set.size())
                .anyMatch(key -> set.get(key) instanceof Literal mine
                        && other.get(key) instanceof Literal theirs
                        && !Objects.equals(mine.value(), theirs.value()));
    }

    private Plan together(Sets rest, List<Column> parts, Aggregate shape) {
        List<Column> repeated = ids.columnsLike(parts);
        List<Column> output = Columns.union(shape.keys(), repeated);
        Plan rows = new UnionAll(
                Stream.of(
                                new Expand(rest.input(), ids.columnsLike(output), withEach(rest.sets(), parts)),
                                new Values(ids.columnsLike(output), withEach(rest.blanks(), Columns.nulls(parts))))
                        .map(Plans::pinned)
                        .toList(),
                output);
        return Aggregates.fromParts(shape, rows, repeated, ids);
    }

    private static List<List<Expr>> withEach(List<List<Expr>> rows, List<? extends Expr> added) {
        return rows.stream().map(row -> Exprs.concat(row, added)).toList();
    }
}
