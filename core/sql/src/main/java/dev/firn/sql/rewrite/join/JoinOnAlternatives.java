package dev.firn.sql.rewrite.join;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.IsNull;
import dev.firn.functions.expression.Expr.Not;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Equality;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Logic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins on {@code a.email = b.email OR a.phone = b.phone}, without trying every pair. */
final class JoinOnAlternatives {
    private static final int MAX_ALTERNATIVES = 8;

    private final List<Expr> alternatives;
    private final List<Expr> others;
    private final List<Equality> equalities;
    private final FreshIds ids;
    private final HashJoins joins;

    /** The alternatives and the {@code others} must be safe to evaluate more than once, and the former on any rows. */
    JoinOnAlternatives(List<Expr> alternatives, List<Expr> others, BitSet leftColumns, FreshIds ids, HashJoins joins) {
        this.alternatives = alternatives;
        this.others = others;
        this.ids = ids;
        this.joins = joins;
        equalities = alternatives.stream()
                .flatMap(alternative -> Exprs.conjuncts(alternative).stream()
                        .map(conjunct -> Equality.across(conjunct, leftColumns))
                        .filter(key -> key != null && !key.nullsEqual())
                        .limit(1))
                .toList();
    }

    boolean hasKeys() {
        return equalities.size() == alternatives.size() && alternatives.size() <= MAX_ALTERNATIVES;
    }

    /** Null for a kind that it does not serve. */
    @Nullable
    Plan build(JoinKind kind, Plan left, Plan right, @Nullable Column mark) {

        return switch (kind) {
            case INNER -> inner(left, right);
            case LEFT -> outer(left, right);
            case SEMI -> marked(left, right, (rows, any) -> new Plan.Filter(rows, any));
            case ANTI -> marked(left, right, (rows, any) -> new Plan.Filter(rows, new Not(any)));
            case MARK ->
                marked(
                        left,
                        right,
                        (rows, any) -> Plans.extend(rows, List.of(new Assignment(Objects.requireNonNull(mark), any))));
            default -> null;
        };
    }

    /** One join for each alternative. {@code use} is given the left rows, and whether any of those found a match. */
    private Plan marked(Plan left, Plan right, BiFunction<Plan, Expr, Plan> use) {
        int shared = ids.sharedId();
        Plan rows = left;
        List<Expr> marks = new ArrayList<>();
        for (Expr alternative : alternatives) {
            Plan.SharedScan again = scan(shared, right);
            Column mark = ids.column(DataType.BOOLEAN);
            List<Expr> condition = Columns.substitute(
                    Exprs.concat(Exprs.conjuncts(alternative), others),
                    Columns.byPosition(right.output(), again.output()));
            rows = joins.withKeys(JoinKind.MARK, rows, again, condition, mark);
            marks.add(mark);
        }
        return new Plan.With(shared, Plans.pinned(right), use.apply(rows, new Expr.Or(marks)));
    }

    /** The pairs, and then the left rows that have none. */
    private Plan outer(Plan left, Plan right) {
        int sharedLeft = ids.sharedId();
        int sharedRight = ids.sharedId();
        List<Column> output = Columns.union(left.output(), right.output());
        List<Plan> parts = new ArrayList<>();
        for (JoinKind kind : List.of(JoinKind.INNER, JoinKind.ANTI)) {
            Plan ownLeft = scan(sharedLeft, left);
            Plan ownRight = scan(sharedRight, right);
            List<Column> own = Columns.union(ownLeft.output(), ownRight.output());
            List<Expr> condition = Columns.substitute(
                    Exprs.concat(List.of(new Expr.Or(alternatives)), others), Columns.byPosition(output, own));
            List<Expr> values = Exprs.concat(
                    ownLeft.output(), kind == JoinKind.INNER ? ownRight.output() : Columns.nulls(ownRight.output()));
            parts.add(new Plan.Project(
                    joins.withKeys(kind, ownLeft, ownRight, condition, null),
                    Plans.assign(ids.columnsLike(values), values)));
        }
        Plan both = new Plan.UnionAll(parts, ids.columnsLike(output));
        return new Plan.With(
                sharedLeft,
                Plans.pinned(left),
                new Plan.With(
                        sharedRight, Plans.pinned(right), new Plan.Project(both, Plans.assign(output, both.output()))));
    }

    private Plan.SharedScan scan(int id, Plan definition) {
        return new Plan.SharedScan(id, ids.columnsLike(definition.output()));
    }

    /**
     * Both sides' rows are repeated for each alternative, with its key alone. A pair counts under the first alternative
     * that holds for it.
     */
    private Plan inner(Plan left, Plan right) {
        List<Expr> leftValues = equalities.stream().map(Equality::inside).toList();
        List<Expr> rightValues = equalities.stream().map(Equality::outside).toList();
        List<Column> leftKeys = ids.columnsLike(leftValues);
        List<Column> rightKeys = ids.columnsLike(rightValues);
        List<JoinKey> keys = new ArrayList<>();
        List<Expr> counted = new ArrayList<>();
        for (int index = 0; index < alternatives.size(); index++) {
            keys.add(new JoinKey(leftKeys.get(index), rightKeys.get(index), true));
            Expr earlier =
                    new Expr.Coalesce(List.of(Logic.or(alternatives.subList(0, index)), Expr.FALSE), DataType.BOOLEAN);
            counted.add(Exprs.and(List.of(isSet(leftKeys.get(index)), alternatives.get(index), new Not(earlier))));
        }
        List<Expr> residual = new ArrayList<>(List.of(new Expr.Or(counted)));
        residual.addAll(others);
        return new Plan.Join(
                JoinKind.INNER,
                repeated(left, leftKeys, leftValues),
                repeated(right, rightKeys, rightValues),
                keys,
                Exprs.and(residual),
                null);
    }

    private static Plan repeated(Plan rows, List<Column> keys, List<Expr> values) {
        List<List<Expr>> variants = IntStream.range(0, keys.size())
                .mapToObj(own -> {
                    List<Expr> variant = new ArrayList<>(rows.output());
                    variant.addAll(Columns.nulls(keys));
                    variant.set(rows.output().size() + own, values.get(own));
                    return variant;
                })
                .toList();
        return Plans.filter(
                new Plan.Expand(rows, Columns.union(rows.output(), keys), variants),
                List.of(new Expr.Or(keys.stream().map(JoinOnAlternatives::isSet).toList())));
    }

    private static Expr isSet(Column key) {
        return new Not(new IsNull(key));
    }
}
