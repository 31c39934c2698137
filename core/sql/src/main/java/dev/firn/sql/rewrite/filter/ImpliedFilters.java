package dev.firn.sql.rewrite.filter;

import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.And;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.In;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.Or;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.EqualColumns;
import dev.firn.sql.rewrite.scalar.Guards;
import dev.firn.sql.rewrite.scalar.Logic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Conditions on a part of a plan that follow from conditions which cannot move there. They let that part prune. */
final class ImpliedFilters {
    private static final int MANY_ALTERNATIVES = 5;

    private ImpliedFilters() {}

    /** {@code a = b AND a < 5} implies {@code b < 5}. Equalities of the inner joins below count too. */
    static List<Expr> byEquality(Join join, List<Expr> conjuncts) {
        List<Expr> tests = conjuncts.stream()
                .filter(conjunct -> testedColumn(conjunct) != null)
                .toList();
        if (tests.isEmpty()) {
            return List.of();
        }
        EqualColumns equal = new EqualColumns();
        conjuncts.forEach(equal::add);
        Plans.inputs(join).forEach(input -> addInnerJoins(input, equal));
        List<Expr> implied = new ArrayList<>();
        for (Expr test : tests) {
            Column column = Objects.requireNonNull(testedColumn(test));
            for (Column other : equal.classOf(column)) {
                if (other.id() != column.id()) {
                    implied.add(Columns.substitute(test, Map.of(column.id(), other)));
                }
            }
        }
        return implied;
    }

    private static void addInnerJoins(Plan plan, EqualColumns equal) {
        if (plan instanceof Join join && join.kind() == JoinKind.INNER) {
            Plans.condition(join).forEach(equal::add);
            addInnerJoins(join.left(), equal);
            addInnerJoins(join.right(), equal);
        }
    }

    private static @Nullable Column testedColumn(Expr conjunct) {
        return switch (conjunct) {
            case Compare(Comparison _, Column column, Literal _) -> column;
            case In(Column column, List<Value> _) -> column;
            default -> null;
        };
    }

    /** {@code (a = 1 AND b = 2) OR (a = 3 AND b = 4)} implies {@code a IN (1, 3)}. */
    static List<Expr> byAlternatives(List<Expr> conjuncts, BitSet side, Guards guards) {
        List<Expr> implied = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            if (conjunct instanceof Or && Columns.reads(conjunct, side)) {
                implied.addAll(Exprs.conjuncts(weaken(conjunct, side, guards)));
            }
        }
        return implied;
    }

    /** The lists that a long OR implies for single columns, as {@code (a, b) IN (...)} does. They are far quicker to test. */
    static List<Expr> byLongAlternatives(List<Expr> conjuncts, Guards guards) {
        return conjuncts.stream()
                .filter(conjunct -> conjunct instanceof Or(List<Expr> operands) && operands.size() >= MANY_ALTERNATIVES)
                .flatMap(conjunct -> Exprs.columns(Exprs.children(conjunct).getFirst()).stream()
                        .map(column -> weaken(conjunct, Columns.of(List.of(column)), guards)))
                .filter(In.class::isInstance)
                .toList();
    }

    /** What a row of a shared result must satisfy, column by column, to pass the filter of any scan in {@code body}. */
    static List<Expr> byReaders(Plan.With with, Plan body, Guards guards) {
        List<Column> shared = with.definition().output();
        List<Expr> wanted = new ArrayList<>();
        addReaders(body, Expr.TRUE, with, wanted);
        List<Expr> implied = new ArrayList<>();
        if (!wanted.isEmpty() && !wanted.contains(Expr.TRUE)) {
            for (Column column : shared) {
                implied.addAll(byAlternatives(List.of(new Or(wanted)), Columns.of(List.of(column)), guards));
            }
        }
        return implied;
    }

    private static void addReaders(Plan plan, Expr filter, Plan.With with, List<Expr> wanted) {
        if (plan instanceof Plan.SharedScan scan && scan.id() == with.id()) {
            List<Expr> own = Exprs.conjuncts(filter).stream()
                    .filter(conjunct -> Columns.readsOnly(conjunct, Columns.output(scan)))
                    .toList();
            wanted.add(Columns.substitute(
                    Exprs.and(own),
                    Columns.byPosition(scan.output(), with.definition().output())));
        }
        Expr condition = plan instanceof Plan.Filter above ? above.condition() : Expr.TRUE;
        Plans.inputs(plan).forEach(input -> addReaders(input, condition, with, wanted));
    }

    /** The condition with TRUE in place of each part that cannot be tested on that side. */
    private static Expr weaken(Expr condition, BitSet side, Guards guards) {
        return switch (condition) {
            case And(List<Expr> operands) ->
                Logic.and(operands.stream()
                        .map(each -> weaken(each, side, guards))
                        .toList());
            case Or(List<Expr> operands) ->
                Logic.or(operands.stream()
                        .map(each -> weaken(each, side, guards))
                        .toList());
            default ->
                Columns.readsOnly(condition, side) && !ExprTraits.isVolatile(condition) && !guards.needsGuard(condition)
                        ? condition
                        : Expr.TRUE;
        };
    }
}
