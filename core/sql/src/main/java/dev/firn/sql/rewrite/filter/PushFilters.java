package dev.firn.sql.rewrite.filter;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Apply;
import dev.firn.sql.plan.Plan.ApplyKind;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Flatten;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Guards;
import dev.firn.sql.rewrite.scalar.Logic;
import dev.firn.sql.rewrite.scalar.Simplifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Moves each conjunct of a filter as far down as it can go, into the scan if possible. Conjuncts keep their order, a
 * volatile one stays where it is, and one that can fail never passes anything that might be its guard.
 */
public final class PushFilters {
    // Putting definitions in place of columns can double a condition at every projection, so it has limits.
    private static final int MAX_GROWTH = 200;
    private static final int MAX_DEPTH = 16;

    private final Guards guards;

    public PushFilters(Guards guards) {
        this.guards = guards;
    }

    public Plan apply(Plan plan) {
        return push(plan, List.of());
    }

    private Plan push(Plan plan, List<Expr> conjuncts) {
        return switch (plan) {
            case Filter filter ->
                push(
                        filter.input(),
                        Logic.withoutRepeats(Exprs.concat(Exprs.conjuncts(filter.condition()), conjuncts)));
            case Join join -> join(OuterToInner.apply(join, conjuncts), conjuncts);
            case With with -> {
                Plan body = push(with.body(), conjuncts);
                yield new With(with.id(), push(with.definition(), ImpliedFilters.byReaders(with, body, guards)), body);
            }
            case Plan _ when conjuncts.isEmpty() -> Plans.mapInputs(plan, this::apply);
            case Scan scan -> {
                Split split = split(conjuncts, within(scan.output()), false);
                List<Expr> added =
                        Exprs.concat(ImpliedFilters.byLongAlternatives(split.below(), guards), split.below());
                Expr filter = Logic.and(Exprs.concat(List.of(scan.filter()), added));
                yield Plans.filter(
                        new Scan(scan.source(), scan.name(), scan.columns(), filter, scan.output()), split.above());
            }
            case Project project -> through(project, project.assignments(), conjuncts);
            case Expand expand -> through(expand, commonToAllVariants(expand), conjuncts);
            case Aggregate aggregate
            when !aggregate.keys().isEmpty() -> past(plan, split(conjuncts, within(aggregate.keys()), false));
            case Window window -> past(plan, split(conjuncts, within(window.partitionBy()), false));
            case Sort sort -> past(plan, split(conjuncts, within(sort.output()), false));
            case Flatten flatten ->
                past(plan, split(conjuncts, within(flatten.input().output()), true));
            case Apply apply ->
                past(plan, split(conjuncts, within(apply.input().output()), apply.kind() == ApplyKind.INNER));
            case UnionAll union -> union(union, split(conjuncts, within(union.output()), false));
            default -> Plans.filter(Plans.mapInputs(plan, this::apply), conjuncts);
        };
    }

    /** Sends the lower part into the first input. */
    private Plan past(Plan plan, Split split) {
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : Plans.inputs(plan)) {
            inputs.add(push(input, inputs.isEmpty() ? split.below() : List.of()));
        }
        return Plans.filter(Plans.withInputs(plan, inputs), split.above());
    }

    private Plan through(Plan plan, List<Assignment> assignments, List<Expr> conjuncts) {
        Map<Integer, Expr> definitions = new HashMap<>();
        assignments.forEach(each -> definitions.put(each.column().id(), each.value()));
        Predicate<Expr> defined =
                within(assignments.stream().map(Assignment::column).toList());
        Split split = split(conjuncts, conjunct -> defined.test(conjunct) && mayInline(conjunct, definitions), false);
        return past(plan, new Split(substitute(split.below(), definitions), split.above()));
    }

    private static boolean mayInline(Expr conjunct, Map<Integer, Expr> definitions) {
        int[] growth = {depth(conjunct) > MAX_DEPTH ? MAX_GROWTH : 0};
        return !Exprs.anyNode(conjunct, node -> {
            Expr definition = node instanceof Column column ? definitions.get(column.id()) : null;
            return definition != null
                    && !(definition instanceof Column)
                    && (ExprTraits.isVolatile(definition) || Exprs.anyNode(definition, _ -> ++growth[0] > MAX_GROWTH));
        });
    }

    private static int depth(Expr expr) {
        int deepest = 0;
        for (Expr child : Exprs.children(expr)) {
            deepest = Math.max(deepest, depth(child));
        }
        return deepest + 1;
    }

    private static List<Assignment> commonToAllVariants(Expand expand) {
        List<Assignment> common =
                Plans.assign(expand.output(), expand.variants().getFirst());
        expand.variants().forEach(variant -> common.retainAll(new HashSet<>(Plans.assign(expand.output(), variant))));
        return common;
    }

    private Plan union(UnionAll union, Split split) {
        Plan pushed = Plans.mapInputs(
                union,
                input -> push(input, substitute(split.below(), Columns.byPosition(union.output(), input.output()))));
        return Plans.filter(pushed, split.above());
    }

    private Plan join(Join join, List<Expr> conjuncts) {
        List<Expr> own = Exprs.conjuncts(join.residual());
        BitSet left = Columns.output(join.left());
        BitSet right = Columns.output(join.right());
        if (OuterToInner.keepsOnlyUnmatched(join, conjuncts)) {
            return push(OuterToInner.asAntiJoin(join), conjuncts);
        } else if (join.kind() == JoinKind.FULL) {
            return Plans.filter(Plans.mapInputs(join, this::apply), conjuncts);
        } else if (join.kind() == JoinKind.INNER) {
            List<Expr> all = Exprs.concat(own, conjuncts);
            all = Logic.withoutRepeats(Exprs.concat(all, ImpliedFilters.byEquality(join, all)));
            Split toLeft = side(all, left, false);
            Split toRight = side(all, right, false);
            List<Expr> stay = new ArrayList<>(toLeft.above());
            stay.retainAll(new HashSet<>(toRight.above()));
            return Plans.join(
                    JoinKind.INNER,
                    push(OuterToInner.below(join.left(), stay), toLeft.below()),
                    push(OuterToInner.below(join.right(), stay), toRight.below()),
                    stay);
        }
        Split toLeft = side(conjuncts, left, join.kind() == JoinKind.SEMI || join.kind() == JoinKind.ANTI);
        Split toRight = side(own, right, false);
        List<Expr> implied = new ArrayList<>(ImpliedFilters.byEquality(join, Exprs.concat(own, toLeft.below())));
        implied.removeIf(conjunct -> !Columns.readsOnly(conjunct, right));
        Plan pushed = new Join(
                join.kind(),
                push(join.left(), toLeft.below()),
                push(join.right(), Exprs.concat(toRight.below(), implied)),
                join.keys(),
                Exprs.and(toRight.above()),
                join.mark());
        return Plans.filter(pushed, toLeft.above());
    }

    private Split side(List<Expr> conjuncts, BitSet columns, boolean guarded) {
        Split split = split(conjuncts, conjunct -> Columns.readsOnly(conjunct, columns), guarded);
        return new Split(
                Exprs.concat(split.below(), ImpliedFilters.byAlternatives(split.above(), columns, guards)),
                split.above());
    }

    /** The conjuncts that go below an operator, and those that stay above it. */
    private record Split(List<Expr> below, List<Expr> above) {}

    /** {@code guarded} says that the operator itself drops rows. */
    private Split split(List<Expr> conjuncts, Predicate<Expr> fitsBelow, boolean guarded) {
        List<Expr> below = new ArrayList<>();
        List<Expr> above = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            if (!fitsBelow.test(conjunct) || ExprTraits.isVolatile(conjunct)) {
                above.add(conjunct);
            } else if ((guarded || !above.isEmpty()) && guards.needsGuard(conjunct)) {
                above.add(conjunct);
                below.add(guards.lenient(conjunct));
            } else {
                below.add(conjunct);
            }
        }
        return new Split(below, above);
    }

    private static Predicate<Expr> within(List<Column> columns) {
        BitSet ids = Columns.of(columns);
        return conjunct -> Columns.readsOnly(conjunct, ids);
    }

    private static List<Expr> substitute(List<Expr> conjuncts, Map<Integer, ? extends Expr> definitions) {
        return Exprs.conjuncts(Simplifier.simplify(Columns.substitute(Exprs.and(conjuncts), definitions)));
    }
}
