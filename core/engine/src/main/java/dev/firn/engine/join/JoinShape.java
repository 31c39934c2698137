package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A join's columns, worked out once: which the table keeps, and where keys and outputs lie. */
final class JoinShape {
    final JoinKind kind;
    final List<JoinKey> keys;
    final Expr residual;
    final List<Column> output;
    final Layout probe;
    final Layout build;
    /** Where the table's columns lie in the right input. */
    final int[] kept;

    final int[] probeKeys;
    final int[] buildKeys;
    final List<Inequality> inequalities;

    private final List<Expr> condition;

    JoinShape(Plan.Join join, List<Column> output) {
        kind = join.kind();
        keys = join.keys();
        residual = join.residual();
        condition = Plans.condition(join);
        this.output = output;
        List<Column> rightKeys = keys.stream().map(JoinKey::right).toList();
        Set<Column> needed = new HashSet<>(output);
        needed.addAll(rightKeys);
        needed.addAll(Exprs.columns(residual));
        List<Column> right = join.right().output();
        probe = new Layout(join.left().output());
        build = new Layout(right.stream().filter(needed::contains).toList());
        kept = new Layout(right).positions(build.columns());
        probeKeys = probe.positions(keys.stream().map(JoinKey::left).toList());
        buildKeys = build.positions(rightKeys);
        inequalities = Inequality.within(residual, build, probe);
    }

    /** Whether a NULL in that key can find a match among those build keys. */
    boolean matchesNulls(int key, Batch buildKeyValues) {
        return keys.get(key).nullsEqual() && buildKeyValues.column(key).nulls() != null;
    }

    /** Gives the id -1 to each build row with a NULL that equals nothing. */
    void dropNullKeys(Batch buildKeyValues, int[] ids) {
        for (int key = 0; key < keys.size(); key++) {
            boolean[] nulls = buildKeyValues.column(key).nulls();
            for (int row = 0; nulls != null && !keys.get(key).nullsEqual() && row < ids.length; row++) {
                ids[row] = nulls[row] ? -1 : ids[row];
            }
        }
    }

    Expr wholeCondition() {
        return Exprs.and(condition);
    }

    Expr residualWithKeysOtherThan(int key) {
        List<Expr> others = new ArrayList<>(condition);
        others.remove(key);
        return Exprs.and(others);
    }

    /** Whether it gives a row for each matching pair. */
    boolean emitsPairs() {
        return switch (kind) {
            case INNER, LEFT, RIGHT, FULL, SINGLE -> true;
            default -> false;
        };
    }

    boolean triesManyPairs() {
        return emitsPairs() || !residual.equals(Expr.TRUE);
    }

    /** Whether it gives build rows at the end, by whether they matched. */
    boolean emitsBuildRows() {
        return switch (kind) {
            case RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI -> true;
            default -> false;
        };
    }

    /** Whether even a build row that can have no match has an effect. */
    boolean keepsEveryBuildRow() {
        return emitsBuildRows() || kind == JoinKind.NULL_AWARE_MARK;
    }

    /** Whether a probe row without a match has no effect. */
    boolean dropsUnmatchedProbeRows() {
        return switch (kind) {
            case INNER, SEMI, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> true;
            default -> false;
        };
    }
}
