package dev.firn.sql.rewrite.subquery;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Coalesce;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Equality;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Apply;
import dev.firn.sql.plan.Plan.AsOfJoin;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Generate;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.Unary;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.WindowCall;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.WindowFunction;
import dev.firn.sql.rewrite.scalar.Aggregates;
import dev.firn.sql.rewrite.scalar.Guards;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Lifts a subquery's uses of the outer row out of it, as join conditions. Equalities pass any operator: a grouping,
 * limit or window just works per value of their inner side. Any other use is first made an equality, by joining with
 * the distinct outer values and reading those instead (Neumann and Kemper, "Unnesting Arbitrary Queries").
 */
final class Decorrelation {
    private final OuterRows outer;
    private final BitSet outerIds;
    private final FreshIds ids;
    private final Guards guards;
    /** Shared results that depend on the outer row, by id. Each scan of one gets its own copy. */
    private final Map<Integer, Plan> correlatedResults = new HashMap<>();

    Decorrelation(OuterRows outer, FreshIds ids, Guards guards) {
        this.outer = outer;
        this.outerIds = Columns.of(outer.columns());
        this.ids = ids;
        this.guards = guards;
    }

    boolean isCorrelated(Plan plan) {
        return !outerIds.isEmpty() && Plans.anyNode(plan, this::readsOuter);
    }

    private boolean readsOuter(Plan operator) {
        return operator instanceof SharedScan scan
                ? correlatedResults.containsKey(scan.id())
                : PlanExpressions.of(operator).stream().anyMatch(expr -> Columns.reads(expr, outerIds));
    }

    Lifted lift(Plan plan) {
        if (!isCorrelated(plan)) {
            return new Lifted(plan, List.of(), Map.of());
        }
        return switch (plan) {
            case Filter filter -> filter(lift(filter.input()), Exprs.conjuncts(filter.condition()));
            case Aggregate aggregate
            when aggregate.keys().isEmpty() -> {
                Lifted values = outer.distinctValues();
                yield values.over(totals(aggregate, values.copies()).apply(values.plan()));
            }
            case Limit(TopN top, long offset, long count) ->
                firstRows(top.input(), top.keys(), offset, Math.min(count, top.count() - offset));
            case Limit(Sort sort, long offset, long count) -> firstRows(sort.input(), sort.keys(), offset, count);
            case Limit limit -> firstRows(limit.input(), List.of(), limit.offset(), limit.count());
            case TopN top -> firstRows(top.input(), top.keys(), 0, top.count());
            case Unary unary -> unary(unary);
            case Values values ->
                unary(new Expand(new Values(List.of(), List.of(List.of())), values.output(), values.rows()));
            case Join join -> join(join);
            case UnionAll union -> union(union);
            case With with
            when isCorrelated(with.definition()) -> {
                correlatedResults.put(with.id(), with.definition());
                yield lift(with.body());
            }
            case With with -> {
                Lifted body = lift(with.body());
                yield body.over(new With(with.id(), with.definition(), body.plan()));
            }
            case SharedScan scan -> {
                Plan copy = ids.copy(Objects.requireNonNull(correlatedResults.get(scan.id())));
                yield lift(new Project(copy, Plans.assign(scan.output(), copy.output())));
            }
            case Recursive _ ->
                throw ErrorCode.UNSUPPORTED.error(
                        "SQL compilation error:\nA recursive CTE cannot read columns of the query around it.");
            case Scan _, Generate _, Apply _, AsOfJoin _ ->
                throw new IllegalArgumentException("Cannot be correlated: " + plan);
        };
    }

    /**
     * The step that gives each outer row the measures of an aggregation without keys. An outer row that no inner row
     * matches gets the measures of no rows, so its COUNT is 0.
     */
    UnaryOperator<Plan> totals(Aggregate aggregate, Map<Integer, Column> copies) {
        List<Assignment> restored = new ArrayList<>();
        List<Measure> measures = aggregate.measures().stream()
                .map(measure -> new Measure(Aggregates.standIn(measure, ids, restored), measure.call()))
                .toList();
        Lifted groups = unary(new Aggregate(aggregate.input(), List.of(), measures));
        List<Expr> conditions = Columns.substitute(groups.conditions(), copies);
        return left -> Plans.extend(Plans.join(JoinKind.LEFT, left, groups.plan(), conditions), restored);
    }

    private Lifted filter(Lifted input, List<Expr> conjuncts) {
        if (input.hasOuterValues()) {
            return input.over(Plans.filter(input.plan(), Columns.substitute(conjuncts, input.copies())));
        }
        List<Expr> lifted = new ArrayList<>(input.conditions());
        List<Expr> local = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            boolean waits = Columns.reads(conjunct, outerIds) || (!lifted.isEmpty() && guards.needsGuard(conjunct));
            (waits ? lifted : local).add(conjunct);
        }
        return new Lifted(Plans.filter(input.plan(), local), lifted, Map.of());
    }

    private Lifted unary(Unary plan) {
        Lifted input = lift(plan.input());
        if (readsOuter(plan) || (plan instanceof Project && !input.conditions().isEmpty() && needsGuard(plan))) {
            input = withOuterValues(input);
        } else if (plan instanceof Aggregate || plan instanceof Window) {
            input = withEqualitiesOnly(input);
        }
        Map<Integer, Column> copies = input.copies();
        List<Column> carried = input.carried();
        Plan own = PlanExpressions.map(
                Plans.withInputs(plan, List.of(input.plan())), expr -> Columns.substitute(expr, copies));
        List<Column> missing = new ArrayList<>(carried);
        missing.removeAll(own.output());
        return input.over(
                switch (own) {
                    case Project project ->
                        new Project(
                                project.input(),
                                Stream.concat(project.assignments().stream(), Plans.identities(missing).stream())
                                        .toList());
                    case Aggregate aggregate ->
                        new Aggregate(
                                aggregate.input(), Columns.union(carried, aggregate.keys()), aggregate.measures());
                    case Window window ->
                        new Window(
                                window.input(),
                                Columns.union(carried, window.partitionBy()),
                                window.orderBy(),
                                window.calls());
                    case Expand expand ->
                        new Expand(
                                expand.input(),
                                Columns.union(expand.output(), missing),
                                expand.variants().stream()
                                        .map(variant -> Stream.concat(variant.stream(), missing.stream())
                                                .toList())
                                        .toList());
                    default -> own;
                });
    }

    private boolean needsGuard(Plan operator) {
        return PlanExpressions.of(operator).stream().anyMatch(guards::needsGuard);
    }

    private Lifted firstRows(Plan input, List<SortKey> order, long offset, long count) {
        Column number = ids.column(DataType.COUNT);
        Plan numbered =
                new Window(input, List.of(), order, List.of(new WindowCall(number, WindowFunction.Ranking.ROW_NUMBER)));
        Int128 last = Int128.of(offset).add(Int128.of(count));
        return lift(Plans.filter(
                numbered,
                List.of(
                        new Compare(Comparison.GREATER, number, new Literal(Int128.of(offset), DataType.INTEGER)),
                        new Compare(Comparison.LESS_OR_EQUAL, number, new Literal(last, DataType.INTEGER)))));
    }

    private Lifted join(Join join) {
        Lifted left = lift(join.left());
        Lifted right = lift(join.right());
        List<Expr> condition = Exprs.conjuncts(join.residual());
        if (join.kind() == JoinKind.FULL) {
            return fullJoin(withOuterValues(left), withOuterValues(right), condition);
        } else if (join.kind() == JoinKind.INNER) {
            Lifted main = right.hasOuterValues() ? right : left;
            Lifted other = right.hasOuterValues() ? left : right;
            Plan pairs = Plans.join(JoinKind.INNER, left.plan(), right.plan(), List.of());
            return filter(main.over(pairs), other.conditionsAnd(condition));
        }
        if (readsOuter(join) || !right.conditions().isEmpty()) {
            left = withOuterValues(left);
        }
        Expr residual = Columns.substitute(Exprs.and(right.conditionsAnd(condition)), left.copies());
        return left.over(new Join(join.kind(), left.plan(), right.plan(), join.keys(), residual, join.mark()));
    }

    private Lifted fullJoin(Lifted left, Lifted right, List<Expr> condition) {
        List<Expr> conjuncts = Columns.substitute(right.conditionsAnd(condition), left.copies());
        List<Expr> either = outer.columns().stream()
                .<Expr>map(column -> new Coalesce(
                        List.of(Columns.substitute(column, left.copies()), Columns.substitute(column, right.copies())),
                        column.type()))
                .toList();
        List<Column> copies = ids.columnsLike(either);
        Plan joined = Plans.join(JoinKind.FULL, left.plan(), right.plan(), conjuncts);
        return outer.holding(Plans.extend(joined, Plans.assign(copies, either)), copies);
    }

    private Lifted union(UnionAll union) {
        List<Column> copies = ids.columnsLike(outer.columns());
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : union.inputs()) {
            Lifted lifted = withOuterValues(lift(input));
            List<Expr> values = new ArrayList<>(input.output());
            values.addAll(outer.columns());
            values = Columns.substitute(values, lifted.copies());
            inputs.add(new Project(lifted.plan(), Plans.assign(ids.columnsLike(values), values)));
        }
        return outer.holding(new UnionAll(inputs, Columns.union(union.output(), copies)), copies);
    }

    /** Leaves only conditions that equate a column with an outer value, or that read nothing but the outer row. */
    private Lifted withEqualitiesOnly(Lifted input) {
        List<Assignment> keys = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        for (Expr condition : input.conditions()) {
            Equality equality = Equality.across(condition, outerIds);
            if (equality != null && Columns.readsOnly(equality.outside(), Columns.output(input.plan()))) {
                conditions.add(equality.withOutside(ids.columnFor(equality.outside(), keys)));
            } else if (Columns.readsOnly(condition, outerIds)) {
                conditions.add(condition);
            } else {
                return withOuterValues(input);
            }
        }
        return new Lifted(Plans.extend(input.plan(), keys), conditions, input.copies());
    }

    private Lifted withOuterValues(Lifted input) {
        if (input.hasOuterValues()) {
            return input;
        }
        Lifted values = outer.distinctValues();
        List<Expr> conditions = Columns.substitute(input.conditions(), values.copies());
        return values.over(Plans.join(JoinKind.INNER, input.plan(), values.plan(), conditions));
    }
}
