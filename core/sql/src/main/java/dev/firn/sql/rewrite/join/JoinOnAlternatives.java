package dev.firn.sql.rewrite.join;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.IsNull;
import dev.firn.functions.expression.Expr.Not;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.Equality;
import dev.firn.sql.rewrite.scalar.Logic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An inner join on {@code a.email = b.email OR a.phone = b.phone}, without trying every pair. Both sides' rows are
 * repeated for each alternative, with its key alone. A pair counts under the first alternative that holds for it.
 */
final class JoinOnAlternatives {
    private static final int MAX_ALTERNATIVES = 8;

    private JoinOnAlternatives() {}

    /** Null unless each alternative has a key. They must be safe to evaluate on any rows, and more than once. */
    static @Nullable Plan build(Plan left, Plan right, List<Expr> alternatives, List<Expr> others, FreshIds ids) {
        BitSet leftColumns = Columns.output(left);
        List<Equality> equalities = alternatives.stream()
                .flatMap(alternative -> Exprs.conjuncts(alternative).stream()
                        .map(conjunct -> Equality.across(conjunct, leftColumns))
                        .filter(key -> key != null && !key.nullsEqual())
                        .limit(1))
                .toList();
        if (equalities.size() < alternatives.size() || alternatives.size() > MAX_ALTERNATIVES) {
            return null;
        }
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
                Plan.JoinKind.INNER,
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
