package dev.firn.sql.rewrite.scalar;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.And;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.In;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.Not;
import dev.firn.functions.expression.Expr.Or;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.range.ExprTraits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds AND, OR and NOT in their simplest form under three-valued logic, keeping the operands' order. */
public final class Logic {
    private Logic() {}

    public static Expr and(List<Expr> operands) {
        List<Expr> flat = new ArrayList<>();
        operands.forEach(operand -> flat.addAll(Exprs.conjuncts(operand)));
        return flat.contains(Expr.FALSE) ? Expr.FALSE : Exprs.and(withoutRepeats(flat));
    }

    public static Expr or(List<Expr> operands) {
        List<Expr> flat = new ArrayList<>();
        for (Expr operand : operands) {
            if (operand instanceof Or(List<Expr> nested)) {
                flat.addAll(nested);
            } else if (operand.equals(Expr.TRUE)) {
                return Expr.TRUE;
            } else if (!operand.equals(Expr.FALSE)) {
                flat.add(operand);
            }
        }
        List<Expr> branches = gatherLists(withoutRepeats(flat));
        return switch (branches.size()) {
            case 0 -> Expr.FALSE;
            case 1 -> branches.getFirst();
            default -> factor(branches);
        };
    }

    public static Expr not(Expr operand) {
        return switch (operand) {
            case Literal literal when literal.value() == null -> new Literal(null, DataType.BOOLEAN);
            case Literal literal -> Interpreter.isTrue(literal.value()) ? Expr.FALSE : Expr.TRUE;
            case Not(Expr inner) -> inner;
            case Compare compare -> new Compare(compare.operator().negated(), compare.left(), compare.right());
            case And(List<Expr> operands) ->
                or(operands.stream().map(Logic::not).toList());
            case Or(List<Expr> operands) ->
                and(operands.stream().map(Logic::not).toList());
            default -> new Not(operand);
        };
    }

    public static List<Expr> withoutRepeats(List<Expr> operands) {
        if (operands.size() < 2) {
            return operands;
        }
        Set<Expr> seen = new HashSet<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr operand : operands) {
            if (seen.add(operand) || ExprTraits.isVolatile(operand)) {
                kept.add(operand);
            }
        }
        return kept;
    }

    /** {@code x = 1 OR x IN (2, 3)} becomes {@code x IN (1, 2, 3)}, where the first of them stood. */
    private static List<Expr> gatherLists(List<Expr> branches) {
        Map<Expr, List<Value>> lists = new HashMap<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr branch : branches) {
            In list = asList(branch);
            if (list == null || !lists.containsKey(list.operand())) {
                kept.add(branch);
            }
            if (list != null) {
                lists.computeIfAbsent(list.operand(), _ -> new ArrayList<>()).addAll(list.candidates());
            }
        }
        if (kept.size() < branches.size()) {
            kept.replaceAll(branch -> {
                In list = asList(branch);
                return list == null ? branch : new In(list.operand(), lists.getOrDefault(list.operand(), List.of()));
            });
        }
        return kept;
    }

    private static @Nullable In asList(Expr branch) {
        In list = switch (branch) {
            case In in -> in;
            case Compare(Comparison operator, Expr left, Literal(Value value, DataType _))
            when operator == Comparison.EQUAL && value != null -> new In(left, List.of(value));
            default -> null;
        };
        return list == null || ExprTraits.isVolatile(list) ? null : list;
    }

    /** {@code (a AND b) OR (a AND c)} becomes {@code a AND (b OR c)}, which may bring a join key to light. */
    private static Expr factor(List<Expr> branches) {
        List<Expr> common = new ArrayList<>(Exprs.conjuncts(branches.getFirst()));
        for (int index = 1; index < branches.size() && !common.isEmpty(); index++) {
            common.retainAll(Exprs.conjuncts(branches.get(index)));
        }
        common.removeIf(conjunct -> ExprTraits.canFail(conjunct) || ExprTraits.isVolatile(conjunct));
        if (common.isEmpty()) {
            return new Or(branches);
        }
        List<Expr> rests = new ArrayList<>();
        for (Expr branch : branches) {
            List<Expr> rest = new ArrayList<>(Exprs.conjuncts(branch));
            rest.removeAll(common);
            rests.add(Exprs.and(rest));
        }
        common.add(or(rests));
        return and(common);
    }
}
