package dev.firn.sql.rewrite.join;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.And;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Equality;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.join.JoinGraph.EqualClass;
import dev.firn.sql.rewrite.join.JoinGraph.Member;
import dev.firn.sql.rewrite.join.JoinGraph.Relation;
import dev.firn.sql.rewrite.join.JoinGraph.Restriction;
import dev.firn.sql.rewrite.scalar.EqualColumns;
import dev.firn.sql.rewrite.scalar.Guards;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Takes a tree of joins apart into a {@link JoinGraph}. It looks through filters, and projections that only rename. */
final class JoinCollector {
    private static final int MAX_RELATIONS = 62;

    private final UnaryOperator<Plan> orderWithin;
    private final Guards guards;
    private final List<Relation> relations = new ArrayList<>();
    private final Map<Integer, Long> relationOfColumn = new HashMap<>();
    private final Map<Integer, Expr> renamed = new HashMap<>();
    private final EqualColumns equal = new EqualColumns();
    private final List<Restriction> restrictions = new ArrayList<>();
    private long attached;
    private int planned = 1;

    /** {@code orderWithin} orders the joins inside a relation. */
    JoinCollector(UnaryOperator<Plan> orderWithin, Guards guards) {
        this.orderWithin = orderWithin;
        this.guards = guards;
    }

    static boolean isReorderable(Plan plan) {
        return switch (plan) {
            case Join join -> join.kind() != JoinKind.FULL;
            case Filter filter -> !ExprTraits.isVolatile(filter.condition()) && isReorderable(filter.input());
            case Project project ->
                project.assignments().stream().allMatch(each -> each.value() instanceof Column)
                        && isReorderable(project.input());
            default -> false;
        };
    }

    JoinGraph collect(Plan plan) {
        visit(plan);
        List<EqualClass> classes = new ArrayList<>();
        for (List<Column> columns : equal.classes()) {
            List<Member> members = columns.stream()
                    .map(column -> new Member(column, setOf(column)))
                    .toList();
            classes.add(new EqualClass(members, setOf(new And(List.copyOf(columns)))));
        }
        return new JoinGraph(relations, classes, restrictions);
    }

    /** The expressions in terms of the relations' own columns. */
    List<Expr> resolve(List<Expr> expressions) {
        return renamed.isEmpty() ? expressions : Columns.substitute(expressions, renamed);
    }

    /** Gives the set of relations that the plan has become. */
    private long visit(Plan plan) {
        if (planned >= MAX_RELATIONS || !isReorderable(plan)) {
            return add(new Relation(orderWithin.apply(plan), JoinKind.INNER, List.of(), null, 0));
        } else if (plan instanceof Project project) {
            long set = visit(project.input());
            project.assignments()
                    .forEach(each -> renamed.put(each.column().id(), Columns.substitute(each.value(), renamed)));
            return set;
        } else if (plan instanceof Filter filter) {
            return restrict(visit(filter.input()), Exprs.conjuncts(filter.condition()));
        }
        Join join = (Join) plan;
        planned++;
        long left = visit(join.left());
        if (join.kind() == JoinKind.INNER) {
            return restrict(left | visit(join.right()), Plans.condition(join));
        }
        List<Expr> condition = resolve(Plans.condition(join));
        long reads = setOf(Exprs.and(condition));
        // What can raise an error waits for all that was joined before it.
        boolean waits = reads == 0
                || join.kind() == JoinKind.SINGLE
                || condition.stream().anyMatch(this::mustWait);
        long right = add(new Relation(
                orderWithin.apply(join.right()), join.kind(), condition, join.mark(), waits ? left : reads));
        attached |= right;
        return left | right;
    }

    private long add(Relation relation) {
        long single = 1L << relations.size();
        relations.add(relation);
        List<Column> added = switch (relation.kind()) {
            case SEMI, ANTI -> List.of();
            default -> relation.mark() == null ? relation.plan().output() : List.of(relation.mark());
        };
        added.forEach(column -> relationOfColumn.put(column.id(), single));
        return single;
    }

    private long restrict(long scope, List<Expr> conjuncts) {
        List<Expr> resolved = resolve(conjuncts);
        for (Expr conjunct : resolved) {
            long reads = setOf(conjunct);
            if ((reads & attached) != 0 || !equal.add(conjunct)) {
                boolean waits = reads == 0 || (mustWait(conjunct) && !isOnlyKey(conjunct, reads, resolved));
                restrictions.add(new Restriction(conjunct, waits ? scope : reads));
            }
        }
        return scope;
    }

    private boolean mustWait(Expr conjunct) {
        return ExprTraits.isVolatile(conjunct) || guards.needsGuard(conjunct);
    }

    /** Without such a key two relations would have a cross product, so it is not held back. */
    private boolean isOnlyKey(Expr conjunct, long reads, List<Expr> conjuncts) {
        return Equality.isEquality(conjunct)
                && Long.bitCount(reads) == 2
                && !ExprTraits.isVolatile(conjunct)
                && conjuncts.stream()
                        .noneMatch(other -> setOf(other) == reads && Equality.isEquality(other) && !mustWait(other));
    }

    private long setOf(Expr expr) {
        long set = 0;
        BitSet read = Columns.readBy(expr);
        for (int id = read.nextSetBit(0); id >= 0; id = read.nextSetBit(id + 1)) {
            set |= relationOfColumn.getOrDefault(id, 0L);
        }
        return set;
    }
}
