package dev.firn.functions.range;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Comparison;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bounds of conditions: which of TRUE, FALSE and NULL they can give. */
final class Truth {
    private Truth() {}

    static Bounds of(boolean mayBeTrue, boolean mayBeFalse, boolean mayBeNull) {
        if (!mayBeTrue && !mayBeFalse) {
            return Bounds.EMPTY.withNull(mayBeNull);
        }
        return new Bounds(mayBeFalse ? Int128.ZERO : Int128.ONE, mayBeTrue ? Int128.ONE : Int128.ZERO, true, mayBeNull);
    }

    static boolean mayBeTrue(Bounds condition) {
        return condition.mayHaveValue() && !Int128.ZERO.equals(condition.max());
    }

    static boolean mayBeFalse(Bounds condition) {
        return condition.mayHaveValue() && !Int128.ONE.equals(condition.min());
    }

    static Bounds not(Bounds operand) {
        return of(/* mayBeTrue= */ mayBeFalse(operand), /* mayBeFalse= */ mayBeTrue(operand), operand.mayHaveNull());
    }

    static Bounds and(List<Bounds> operands) {
        boolean allMayBeTrue = true;
        boolean anyMayBeFalse = false;
        boolean anyMayBeNull = false;
        boolean noneIsFalse = true;
        for (Bounds operand : operands) {
            allMayBeTrue &= mayBeTrue(operand);
            anyMayBeFalse |= mayBeFalse(operand);
            anyMayBeNull |= operand.mayHaveNull();
            noneIsFalse &= mayBeTrue(operand) || operand.mayHaveNull();
        }
        return of(allMayBeTrue, anyMayBeFalse, anyMayBeNull && noneIsFalse);
    }

    static Bounds or(List<Bounds> operands) {
        return not(and(operands.stream().map(Truth::not).toList()));
    }

    static Bounds compare(Comparison operator, Bounds left, Bounds right) {
        boolean mayBeNull = left.mayHaveNull() || right.mayHaveNull();
        if (!left.mayHaveValue() || !right.mayHaveValue()) {
            return of(false, false, mayBeNull);
        }
        return of(mayHold(operator, left, right), mayHold(operator.negated(), left, right), mayBeNull);
    }

    static Bounds notDistinct(Bounds left, Bounds right) {
        Bounds equal = compare(Comparison.EQUAL, left, right);
        return of(
                mayBeTrue(equal) || (left.mayHaveNull() && right.mayHaveNull()),
                mayBeFalse(equal)
                        || (left.mayHaveNull() && right.mayHaveValue())
                        || (left.mayHaveValue() && right.mayHaveNull()),
                false);
    }

    static Bounds in(Bounds operand, List<Value> sortedCandidates) {
        if (!operand.mayHaveValue()) {
            return operand;
        }
        int position = operand.min() == null ? 0 : Collections.binarySearch(sortedCandidates, operand.min());
        int first = position < 0 ? -position - 1 : position;
        boolean anyWithin = first < sortedCandidates.size() && order(sortedCandidates.get(first), operand.max()) <= 0;
        return of(anyWithin, !anyWithin || operand.onlyValue() == null, operand.mayHaveNull());
    }

    private static boolean mayHold(Comparison operator, Bounds left, Bounds right) {
        return switch (operator) {
            case LESS -> order(left.min(), right.max()) < 0;
            case LESS_OR_EQUAL -> order(left.min(), right.max()) <= 0;
            case GREATER, GREATER_OR_EQUAL -> mayHold(operator.mirrored(), right, left);
            case EQUAL -> order(left.min(), right.max()) <= 0 && order(right.min(), left.max()) <= 0;
            case NOT_EQUAL -> order(left.min(), right.max()) < 0 || order(right.min(), left.max()) < 0;
        };
    }

    /** Compares a lower bound with an upper one; an unknown bound is infinitely far out. */
    private static int order(@Nullable Value lower, @Nullable Value upper) {
        return lower == null || upper == null ? -1 : lower.compareTo(upper);
    }
}
