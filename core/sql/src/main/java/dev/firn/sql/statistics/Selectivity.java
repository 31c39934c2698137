package dev.firn.sql.statistics;

import dev.firn.columnar.value.Int128;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.And;
import dev.firn.functions.expression.Expr.Coalesce;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.In;
import dev.firn.functions.expression.Expr.IsNull;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.Not;
import dev.firn.functions.expression.Expr.NotDistinct;
import dev.firn.functions.expression.Expr.Or;
import dev.firn.functions.interpret.Interpreter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Guesses the share of rows that pass a condition, taking different columns to be independent. */
final class Selectivity {
    private static final double ANY_CONDITION = 0.2;
    private static final double ANY_INEQUALITY = 0.35;
    private static final double ANY_EQUALITY = 0.1;
    private static final double LEAST = 1e-9;

    private final Function<Expr, Domain> domains;

    Selectivity(Function<Expr, Domain> domains) {
        this.domains = domains;
    }

    double of(Expr condition) {
        double share = switch (condition) {
            case Literal literal -> Interpreter.isTrue(literal.value()) ? 1 : 0;
            case And(List<Expr> operands) -> ofAll(operands);
            case Or(List<Expr> operands) ->
                1 - operands.stream().mapToDouble(operand -> 1 - of(operand)).reduce(1, (a, b) -> a * b);
            case Not(Expr operand) -> Math.max(0.01, 1 - of(operand));
            case IsNull(Expr operand) -> Math.max(0.01, domains.apply(operand).nullShare());
            case In in -> in.candidates().size() * ofOneValue(in.operand());
            case NotDistinct(Expr left, Expr right) -> ofEquality(left, right);
            case Compare compare -> ofComparison(compare);
            case Coalesce coalesce -> of(coalesce.operands().getFirst());
            case Column _ -> 0.5;
            default -> ANY_CONDITION;
        };
        return Math.clamp(share, LEAST, 1);
    }

    /** The two ends of a range on one column are not independent: together they keep what neither cuts off. */
    double ofAll(List<Expr> conjuncts) {
        Map<Expr, double[]> ranges = new HashMap<>();
        double share = 1;
        for (Expr conjunct : conjuncts) {
            if (conjunct instanceof Compare compare && !Double.isNaN(ofRange(compare))) {
                double[] ends = ranges.computeIfAbsent(compare.left(), _ -> new double[] {1, 1});
                int end = compare.operator().holds(-1) ? 0 : 1;
                ends[end] = Math.min(ends[end], ofRange(compare));
            } else {
                share *= of(conjunct);
            }
        }
        for (Map.Entry<Expr, double[]> range : ranges.entrySet()) {
            share *= Math.max(range.getValue()[0] + range.getValue()[1] - 1, ofOneValue(range.getKey()));
        }
        return share;
    }

    private double ofComparison(Compare compare) {
        return switch (compare.operator()) {
            case EQUAL -> ofEquality(compare.left(), compare.right());
            case NOT_EQUAL -> Math.max(0.5, 1 - ofEquality(compare.left(), compare.right()));
            default ->
                Double.isNaN(ofRange(compare))
                        ? ANY_INEQUALITY
                        : Math.max(ofRange(compare), ofOneValue(compare.left()));
        };
    }

    private double ofRange(Compare compare) {
        boolean keepsLower = compare.operator().holds(-1);
        if (keepsLower == compare.operator().holds(1)
                || !(compare.right() instanceof Literal literal)
                || literal.value() == null) {
            return Double.NaN;
        }
        double below = domains.apply(compare.left()).shareBelow(literal.value());
        return keepsLower ? below : 1 - below;
    }

    private double ofEquality(Expr left, Expr right) {
        if (left.equals(right)) {
            return 1;
        }
        return right instanceof Literal
                ? ofOneValue(left)
                : 1
                        / Math.max(
                                domains.apply(left).distinct(),
                                domains.apply(right).distinct());
    }

    private double ofOneValue(Expr operand) {
        Domain domain = domains.apply(operand);
        boolean known = operand instanceof Column
                ? domain.bounds().min() != null
                : domain.bounds().min() instanceof Int128;
        return known ? 1 / domain.distinct() : Math.max(ANY_EQUALITY / 2, 1 / domain.distinct());
    }
}
