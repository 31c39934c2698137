package dev.firn.sql.rewrite.join;

import dev.firn.functions.expression.Expr;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Guards;
import dev.firn.sql.statistics.Estimator;
import java.util.List;

/** Rebuilds each tree of joins in its cheapest order. */
public final class OrderJoins {
    private final Estimator estimator;
    private final Guards guards;
    private final HashJoins hashJoins;

    public OrderJoins(FreshIds ids, Estimator estimator, Guards guards) {
        this.estimator = estimator;
        this.guards = guards;
        this.hashJoins = new HashJoins(ids, estimator, guards);
    }

    public Plan apply(Plan plan) {
        return switch (plan) {
            case Join join
            when join.kind() == JoinKind.FULL ->
                hashJoins.build(JoinKind.FULL, apply(join.left()), apply(join.right()), Plans.condition(join), null);
            case Join _, Filter _ when JoinCollector.isReorderable(plan) -> reorder(plan);
            case With with -> {
                Plan definition = apply(with.definition());
                estimator.share(with.id(), definition);
                yield new With(with.id(), definition, apply(with.body()));
            }
            case Recursive loop -> {
                Plan anchor = apply(loop.anchor());
                estimator.share(loop.id(), anchor);
                yield new Recursive(loop.id(), anchor, apply(loop.step()), loop.output());
            }
            default -> Plans.mapInputs(plan, this::apply);
        };
    }

    private Plan reorder(Plan plan) {
        JoinCollector collector = new JoinCollector(this::apply, guards);
        JoinGraph graph = collector.collect(plan);
        JoinSizes sizes = new JoinSizes(graph, estimator);
        Plan joined = build(new JoinSearch(graph, sizes).best(), graph, sizes);
        return new Project(joined, Plans.assign(plan.output(), collector.resolve(List.copyOf(plan.output()))));
    }

    private Plan build(JoinSearch.Tree tree, JoinGraph graph, JoinSizes sizes) {
        if (tree.left() == null || tree.right() == null) {
            return Plans.filter(graph.relation(tree.set()).plan(), graph.filtersOn(tree.set()));
        }
        long leftSet = tree.left().set();
        long rightSet = tree.right().set();
        Plan left = build(tree.left(), graph, sizes);
        List<Expr> conjuncts = graph.conditionsBetween(leftSet, rightSet, sizes::rows);
        Plan joined;
        if (graph.isAttached(rightSet)) {
            JoinGraph.Relation attached = graph.relation(rightSet);
            Plan join = hashJoins.build(attached.kind(), left, attached.plan(), attached.condition(), attached.mark());
            joined = Plans.filter(join, conjuncts);
        } else {
            joined = hashJoins.build(JoinKind.INNER, left, build(tree.right(), graph, sizes), conjuncts, null);
        }
        estimator.assume(joined, sizes.rows(tree.set()));
        return joined;
    }
}
