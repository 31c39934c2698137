package dev.firn.engine.scan;

import dev.firn.columnar.encoding.IntegerSet;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.rewrite.scalar.NullAnalysis;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of the conditions that a scan's rows must all meet.
 *
 * @param set when it only asks whether a column of numbers is among some constants, those constants. Floats are
 *     given by their {@link Real#toOrderedBits}
 */
record Conjunct(
        Expr condition, List<Column> columns, @Nullable ValueSet set) {
    /** The stored values that pass. */
    record ValueSet(IntegerSet values, boolean includesNull) {}

    /** Keeps the order, except that a range on a column joins an earlier one, as neither can fail. */
    static List<Conjunct> split(Expr filter) {
        List<Conjunct> conjuncts = new ArrayList<>();
        Map<Column, Integer> lastSetOfColumn = new HashMap<>();
        for (Expr condition : Exprs.conjuncts(filter)) {
            Conjunct next = new Conjunct(condition, List.copyOf(Exprs.columns(condition)), setOf(condition));
            Integer earlier = next.set == null ? null : lastSetOfColumn.get(next.columns.getFirst());
            Conjunct joined = earlier == null ? null : conjuncts.get(earlier).join(next);
            if (earlier != null && joined != null) {
                conjuncts.set(earlier, joined);
                continue;
            }
            if (next.set != null) {
                lastSetOfColumn.put(next.columns.getFirst(), conjuncts.size());
            }
            conjuncts.add(next);
        }
        return conjuncts;
    }

    private @Nullable Conjunct join(Conjunct other) {
        if (set == null || other.set == null) {
            return null;
        }
        IntegerSet both = set.values.intersect(other.set.values);
        return both == null
                ? null
                : new Conjunct(new Expr.And(List.of(condition, other.condition)), columns, new ValueSet(both, false));
    }

    boolean rejectsNullIn(Column column) {
        BitSet only = new BitSet();
        only.set(column.id());
        return set == null && NullAnalysis.rejectsNulls(condition, only);
    }

    /** Whether it can be decided once for each entry of a dictionary. */
    boolean readsOneTextColumn() {
        return columns.size() == 1
                && columns.getFirst().type().lane() == Lane.BYTES
                && !ExprTraits.isVolatile(condition);
    }

    private static @Nullable ValueSet setOf(Expr condition) {
        if (condition instanceof Expr.IsNull(Expr operand) && isNumberColumn(operand)) {
            return new ValueSet(IntegerSet.empty(), true);
        }
        IntegerSet values = switch (condition) {
            case Expr.Compare(Comparison operator, Expr left, Literal right)
            when isNumberColumn(left) -> compared(operator, right);
            case Expr.Compare(Comparison operator, Literal left, Expr right)
            when isNumberColumn(right) -> compared(operator.mirrored(), left);
            case Expr.In(Expr operand, List<Value> candidates)
            when isNumberColumn(operand) && operand.type().lane() == Lane.INTEGER -> listed(candidates);
            case Expr.Not(Expr.IsNull(Expr operand))
            when isNumberColumn(operand) -> IntegerSet.between(Long.MIN_VALUE, Long.MAX_VALUE);
            case Expr.Not(Column _) -> IntegerSet.between(0, 0);
            case Column _ -> IntegerSet.between(1, 1);
            default -> null;
        };
        return values == null ? null : new ValueSet(values, false);
    }

    private static boolean isNumberColumn(Expr expr) {
        return Exprs.copiedColumn(expr).isPresent() && expr.type().lane() != Lane.BYTES;
    }

    private static @Nullable IntegerSet compared(Comparison operator, Literal literal) {
        Value ordered =
                literal.value() instanceof Real(double real) ? Int128.of(Real.toOrderedBits(real)) : literal.value();
        if (!(ordered instanceof Int128 constant) || !constant.fitsLong()) {
            return null;
        }
        long value = constant.low();
        return switch (operator) {
            case EQUAL -> IntegerSet.between(value, value);
            case NOT_EQUAL -> IntegerSet.allBut(value);
            case LESS_OR_EQUAL -> IntegerSet.between(Long.MIN_VALUE, value);
            case GREATER_OR_EQUAL -> IntegerSet.between(value, Long.MAX_VALUE);
            case LESS -> value == Long.MIN_VALUE ? IntegerSet.empty() : IntegerSet.between(Long.MIN_VALUE, value - 1);
            case GREATER ->
                value == Long.MAX_VALUE ? IntegerSet.empty() : IntegerSet.between(value + 1, Long.MAX_VALUE);
        };
    }

    private static @Nullable IntegerSet listed(List<Value> candidates) {
        return IntegerSet.of(candidates.stream()
                .map(Int128.class::cast)
                .filter(Int128::fitsLong)
                .mapToLong(Int128::low)
                .sorted()
                .distinct()
                .toArray());
    }
}
