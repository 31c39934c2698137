package dev.firn.sql.rewrite.join;

import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Equality;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Guards;
import dev.firn.sql.statistics.Estimator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds one join as the engine runs it: with its keys as columns, and its smaller input on the right. */
final class HashJoins {
    private static final Map<JoinKind, JoinKind> MIRRORED = Map.of(
            JoinKind.INNER, JoinKind.INNER,
            JoinKind.FULL, JoinKind.FULL,
            JoinKind.LEFT, JoinKind.RIGHT,
            JoinKind.SEMI, JoinKind.RIGHT_SEMI,
            JoinKind.ANTI, JoinKind.RIGHT_ANTI);

    private final FreshIds ids;
    private final Estimator estimator;
    private final Guards guards;

    HashJoins(FreshIds ids, Estimator estimator, Guards guards) {
        this.ids = ids;
        this.estimator = estimator;
        this.guards = guards;
    }

    static boolean canSwap(JoinKind kind) {
        return MIRRORED.containsKey(kind);
    }

    Plan build(JoinKind kind, Plan left, Plan right, List<Expr> conjuncts, @Nullable Column mark) {
        if (conjuncts.size() <= 1 && (kind == JoinKind.SEMI || kind == JoinKind.ANTI || kind == JoinKind.MARK)) {
            Plan decisive = conjuncts.isEmpty() ? new Limit(right, 0, 1) : likeliestRow(right, conjuncts.getFirst());
            if (decisive != null) {
                return new Join(kind, left, decisive, List.of(), Exprs.and(conjuncts), mark);
            }
        }
        JoinKind mirrored = MIRRORED.get(kind);
        return mirrored != null
                        && estimator.rows(right) > estimator.rows(left)
                        && (mirrored == kind || alternatives(left, conjuncts) == null)
                ? withKeys(mirrored, right, left, conjuncts, mark)
                : withKeys(kind, left, right, conjuncts, mark);
    }

    /** If any row satisfies an inequality, as {@code x < ANY (...)} asks, the one with the extreme value does. */
    private @Nullable Plan likeliestRow(Plan rows, Expr condition) {
        boolean nullPasses = condition instanceof Expr.Coalesce(List<Expr> operands, var _)
                && operands.equals(List.of(operands.getFirst(), Expr.TRUE));
        Expr test = nullPasses ? Exprs.children(condition).getFirst() : condition;
        if (test instanceof Expr.Compare(Comparison operator, Expr other, Expr own)
                && operator.holds(-1) != operator.holds(1)
                && !Columns.readBy(own).isEmpty()
                && Columns.readsOnly(own, Columns.output(rows))
                && !guards.needsGuard(own)
                && !Columns.reads(other, Columns.output(rows))
                && !ExprTraits.isVolatile(test)) {
            List<Plan.Assignment> computed = new ArrayList<>();
            Column key = ids.columnFor(own, computed);
            return new Plan.TopN(
                    Plans.extend(rows, computed), List.of(new Plan.SortKey(key, operator.holds(-1), nullPasses)), 1);
        }
        return null;
    }

    /** With the right input as the one that is built. */
    Plan withKeys(JoinKind kind, Plan left, Plan right, List<Expr> conjuncts, @Nullable Column mark) {
        JoinOnAlternatives alternatives = alternatives(left, conjuncts);
        Plan byAlternatives = alternatives == null ? null : alternatives.build(kind, left, right, mark);
        if (byAlternatives != null) {
            return byAlternatives;
        }
        BitSet leftColumns = Columns.output(left);
        // Keys are computed for every row, so one that can fail serves only when there is no other.
        boolean hasSafeKey = conjuncts.stream()
                .anyMatch(conjunct -> Equality.across(conjunct, leftColumns) != null && !guards.needsGuard(conjunct));
        List<Assignment> onLeft = new ArrayList<>();
        List<Assignment> onRight = new ArrayList<>();
        List<JoinKey> keys = new ArrayList<>();
        List<Expr> residual = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            Equality key = Equality.across(conjunct, leftColumns);
            if (key == null || (hasSafeKey && guards.needsGuard(conjunct))) {
                residual.add(conjunct);
            } else {
                keys.add(new JoinKey(
                        ids.columnFor(key.inside(), onLeft), ids.columnFor(key.outside(), onRight), key.nullsEqual()));
            }
        }
        return new Join(
                kind, Plans.extend(left, onLeft), Plans.extend(right, onRight), keys, Exprs.and(residual), mark);
    }

    /** Null unless the condition has no key, but an OR of which each branch has one. */
    private @Nullable JoinOnAlternatives alternatives(Plan left, List<Expr> conjuncts) {
        BitSet leftColumns = Columns.output(left);
        if (conjuncts.stream()
                .anyMatch(each -> Equality.across(each, leftColumns) != null || ExprTraits.isVolatile(each))) {
            return null;
        }
        for (Expr conjunct : conjuncts) {
            if (conjunct instanceof Expr.Or(List<Expr> branches) && !guards.needsGuard(conjunct)) {
                List<Expr> others = new ArrayList<>(conjuncts);
                others.remove(conjunct);
                JoinOnAlternatives join = new JoinOnAlternatives(branches, others, leftColumns, ids, this);
                if (join.hasKeys()) {
                    return join;
                }
            }
        }
        return null;
    }
}
