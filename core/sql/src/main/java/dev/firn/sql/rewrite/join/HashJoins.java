package dev.firn.sql.rewrite.join;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Equality;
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
        if (conjuncts.isEmpty() && (kind == JoinKind.SEMI || kind == JoinKind.ANTI || kind == JoinKind.MARK)) {
            return new Join(kind, left, new Limit(right, 0, 1), List.of(), Expr.TRUE, mark);
        }
        JoinKind mirrored = MIRRORED.get(kind);
        return mirrored != null && estimator.rows(right) > estimator.rows(left)
                ? withKeys(mirrored, right, left, conjuncts, mark)
                : withKeys(kind, left, right, conjuncts, mark);
    }

    private Plan withKeys(JoinKind kind, Plan left, Plan right, List<Expr> conjuncts, @Nullable Column mark) {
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
}
