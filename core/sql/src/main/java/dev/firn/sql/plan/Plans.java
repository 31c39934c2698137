package dev.firn.sql.plan;

import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Apply;
import dev.firn.sql.plan.Plan.AsOfJoin;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Exchange;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Generate;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.NumberRows;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.Unary;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.With;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks and rebuilds plans. */
public final class Plans {
    private Plans() {}

    public static List<Plan> inputs(Plan plan) {
        return switch (plan) {
            case Scan _, Values _, Generate _, SharedScan _ -> List.of();
            case Unary unary -> List.of(unary.input());
            case UnionAll union -> union.inputs();
            case Join join -> List.of(join.left(), join.right());
            case AsOfJoin join -> List.of(join.left(), join.right());
            case Apply apply -> List.of(apply.input(), apply.subquery());
            case With with -> List.of(with.definition(), with.body());
            case Recursive recursive -> List.of(recursive.anchor(), recursive.step());
        };
    }

    /** The same operator over other inputs, given in the order of {@link #inputs}. */
    public static Plan withInputs(Plan plan, List<Plan> inputs) {
        if (inputs.isEmpty()) {
            return plan;
        }
        Plan first = inputs.getFirst();
        Plan last = inputs.getLast();
        return switch (plan) {
            case Scan _, Values _, Generate _, SharedScan _ -> plan;
            case Filter filter -> new Filter(first, filter.condition());
            case Project project -> new Project(first, project.assignments());
            case NumberRows number -> new NumberRows(first, number.rowNumber());
            case Aggregate aggregate -> new Aggregate(first, aggregate.keys(), aggregate.measures());
            case Expand expand -> new Expand(first, expand.output(), expand.variants());
            case Plan.Flatten flatten ->
                new Plan.Flatten(
                        first,
                        flatten.value(),
                        flatten.path(),
                        flatten.outer(),
                        flatten.recursive(),
                        flatten.mode(),
                        flatten.parts());
            case Exchange exchange ->
                new Exchange(
                        exchange.id(),
                        exchange.route(),
                        first,
                        exchange.keys(),
                        exchange.zones(),
                        exchange.passesFilters());
            case Sort sort -> new Sort(first, sort.keys());
            case TopN top -> new TopN(first, top.keys(), top.count());
            case Limit limit -> new Limit(first, limit.offset(), limit.count());
            case Window window -> new Window(first, window.partitionBy(), window.orderBy(), window.calls());
            case UnionAll union -> new UnionAll(inputs, union.output());
            case Join join -> new Join(join.kind(), first, last, join.keys(), join.residual(), join.mark());
            case AsOfJoin join ->
                new AsOfJoin(first, last, join.keys(), join.leftTime(), join.operator(), join.rightTime());
            case Apply apply -> new Apply(apply.kind(), first, last, apply.condition(), apply.mark());
            case With with -> new With(with.id(), first, last);
            case Recursive recursive -> new Recursive(recursive.id(), first, last, recursive.output());
        };
    }

    /** Applies {@code change} to each input. Gives the same object when nothing changes. */
    @SuppressWarnings("ReferenceEquality")
    public static Plan mapInputs(Plan plan, UnaryOperator<Plan> change) {
        List<Plan> inputs = inputs(plan);
        List<Plan> changed = new ArrayList<>(inputs.size());
        boolean same = true;
        for (Plan input : inputs) {
            changed.add(change.apply(input));
            same &= changed.getLast() == input;
        }
        return same ? plan : withInputs(plan, changed);
    }

    /** Applies {@code change} to every operator, inputs first. */
    public static Plan rewrite(Plan plan, UnaryOperator<Plan> change) {
        return change.apply(mapInputs(plan, input -> rewrite(input, change)));
    }

    /** Visits every operator, inputs first. */
    public static void forEach(Plan plan, Consumer<Plan> visitor) {
        for (Plan input : inputs(plan)) {
            forEach(input, visitor);
        }
        visitor.accept(plan);
    }

    public static boolean anyNode(Plan plan, Predicate<Plan> test) {
        if (test.test(plan)) {
            return true;
        }
        for (Plan input : inputs(plan)) {
            if (anyNode(input, test)) {
                return true;
            }
        }
        return false;
    }

    public static List<Scan> scans(Plan plan) {
        List<Scan> scans = new ArrayList<>();
        forEach(plan, node -> {
            if (node instanceof Scan scan) {
                scans.add(scan);
            }
        });
        return scans;
    }

    /** A join's keys and residual as one list of conjuncts. */
    public static List<Expr> condition(Join join) {
        return Exprs.concat(equalities(join.keys()), Exprs.conjuncts(join.residual()));
    }

    public static List<Expr> equalities(List<Plan.JoinKey> keys) {
        List<Expr> conjuncts = new ArrayList<>();
        for (Plan.JoinKey key : keys) {
            conjuncts.add(
                    key.nullsEqual()
                            ? new Expr.NotDistinct(key.left(), key.right())
                            : new Expr.Compare(Comparison.EQUAL, key.left(), key.right()));
        }
        return conjuncts;
    }

    /** A join whose keys are yet to be found. */
    public static Join join(Plan.JoinKind kind, Plan left, Plan right, List<Expr> conjuncts) {
        return new Join(kind, left, right, List.of(), Exprs.and(conjuncts), null);
    }

    /** The join with its inputs the other way round, as that kind. */
    public static Join mirrored(Plan.JoinKind kind, Join join) {
        return join(kind, /* left= */ join.right(), /* right= */ join.left(), condition(join));
    }

    /** The rows for which every conjunct holds. */
    public static Plan filter(Plan input, List<Expr> conjuncts) {
        return conjuncts.isEmpty() ? input : new Filter(input, Exprs.and(conjuncts));
    }

    /** Exactly those columns of the input. */
    public static Plan select(Plan input, List<Column> columns) {
        return input.output().equals(columns) ? input : new Project(input, identities(columns));
    }

    /** The input's columns, and then the added ones. */
    public static Plan extend(Plan input, List<Assignment> added) {
        if (added.isEmpty()) {
            return input;
        }
        List<Assignment> assignments = identities(input.output());
        assignments.addAll(added);
        return new Project(input, assignments);
    }

    /** The plan under a projection, which keeps its columns in order whatever is rewritten below. */
    public static Plan pinned(Plan plan) {
        return plan instanceof Project ? plan : new Project(plan, identities(plan.output()));
    }

    /** Its input, if it is a projection that changes nothing. */
    public static Plan withoutIdleProjection(Plan plan) {
        return plan instanceof Project(Plan input, List<Assignment> assignments)
                        && assignments.stream().allMatch(each -> each.value().equals(each.column()))
                        && plan.output().equals(input.output())
                ? input
                : plan;
    }

    public static List<Assignment> assign(List<Column> columns, List<? extends Expr> values) {
        List<Assignment> assignments = new ArrayList<>(columns.size());
        for (int position = 0; position < columns.size(); position++) {
            assignments.add(new Assignment(columns.get(position), values.get(position)));
        }
        return assignments;
    }

    public static List<Assignment> identities(Collection<Column> columns) {
        List<Assignment> assignments = new ArrayList<>(columns.size());
        for (Column column : columns) {
            assignments.add(new Assignment(column, column));
        }
        return assignments;
    }
}
